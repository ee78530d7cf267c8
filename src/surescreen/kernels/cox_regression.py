"""Cox models on several columns, with Efron's ties: ridge and lasso fits, and their information.

Columns are rows of `values`. Times ascend; events and censorings may be mixed within a tie.
Each event has its own risk set, in which the l-th of d tied events counts all d at a share l / d.
"""

import math
from typing import NamedTuple

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

_MAX_STEPS = 100
_MAX_HALVINGS = 50
# Keeps the information invertible when columns are dependent; it does not move the optimum.
_DAMPING = 1e-13

_Four = tuple[float, float, float, float]


class _Model(NamedTuple):
    """The risk sets at one linear predictor, each scaled by its largest hazard against overflow."""

    likelihood: float
    event: Flags
    deaths: Ints  # at the first sample of each time, how many events it has
    hazards: Floats
    carry: Floats  # brings a sum over the samples after i to the scale of sample i
    inverses: Floats  # 1 / total hazard, by event


@kernel
def fit_cox(values: Floats, times: Floats, event: Flags, ridge: float) -> Floats:
    """Return the b that maximises log partial likelihood - ridge / 2 * |b|^2.

    Without a ridge the maximum may be at infinity; b then stops where the gain is negligible.
    """
    centred, coefficients = np.empty(values.shape), np.zeros(len(values))
    for j in range(len(values)):
        centred[j] = values[j] - np.median(values[j])
    model = _model(centred, coefficients, times, event)
    _maximise(centred, coefficients, model, times, ridge, 0.0, 1e-11)
    return coefficients


@kernel
def lasso_path(
    values: Floats, times: Floats, event: Flags, fractions: Floats
) -> tuple[Floats, Floats]:
    """Maximise log partial likelihood - penalty * sum |b| for centred columns.

    Penalties are decreasing `fractions` of the smallest that leaves b = 0. Returns each fit's
    coefficients and log likelihood, stopping before one has as many columns as there are events.
    """
    path, likelihoods = np.empty((len(fractions), len(values))), np.empty(len(fractions))
    coefficients = np.zeros(len(values))
    model = _model(values, coefficients, times, event)
    largest = np.abs(_products(values, event - _expected(model))).max()
    for fit in range(len(fractions)):
        if largest > 1e-9:  # below this the gradient is rounding
            penalty = largest * fractions[fit]
            model = _maximise(values, coefficients, model, times, 0.0, penalty, 1e-4)
        if fit > 0 and np.count_nonzero(coefficients) >= len(model.inverses):
            return path[:fit], likelihoods[:fit]
        path[fit], likelihoods[fit] = coefficients, model.likelihood
    return path, likelihoods


@kernel
def derivatives(
    values: Floats, kept: Floats, coefficients: Floats, times: Floats, event: Flags
) -> tuple[Floats, Floats, Floats]:
    """Differentiate the log likelihood of a model on the columns `kept` along other columns.

    Returns the gradient and the information of each row x of `values`, and the matrix, shaped
    like `kept`, whose product with x is the information between the kept columns and x.
    """
    model = _model(kept, coefficients, times, event)
    expected, means = _expected(model), np.empty(len(model.inverses))
    information, crossing = np.empty(len(values)), np.empty(kept.shape)
    for j in range(len(values)):
        _risk_set_means(model, values[j], means)
        information[j] = _weighted_dot(values[j], values[j], expected) - _dot(means, means)
    for j in range(len(kept)):
        _risk_set_means(model, kept[j], means)
        crossing[j] = expected * kept[j] - _share_out(model, means)
    return _products(values, event - expected), information, crossing


@kernel
def _maximise(
    values: Floats,
    b: Floats,
    model: _Model,
    times: Floats,
    ridge: float,
    lasso: float,
    tolerance: float,
) -> _Model:
    """Improve b in place by (proximal) Newton steps, until one gains less than `tolerance`."""
    objective = model.likelihood - _penalty(b, ridge, lasso)
    for _ in range(_MAX_STEPS):
        expected = _expected(model)
        gradient = _products(values, model.event - expected) - ridge * b
        free = np.flatnonzero((b != 0.0) | (np.abs(gradient) > lasso))
        information = _information(model, values, free, expected, ridge)
        step = np.zeros(len(b))
        if lasso > 0.0:
            step[free] = _lasso_optimum(information, gradient[free], b[free], lasso) - b[free]
        else:
            lower = np.empty(information.shape)
            step[free] = _solve(information, np.arange(len(free)), gradient[free], lower, 0)
        for _ in range(_MAX_HALVINGS):
            trial = _model(values, b + step, times, model.event)
            gain = trial.likelihood - _penalty(b + step, ridge, lasso) - objective
            if gain >= -1e-14 * abs(objective):
                break
            step *= 0.5
        else:
            break
        b += step
        model, objective = trial, objective + gain
        if gain < tolerance:
            break
    return model


@kernel
def _penalty(b: Floats, ridge: float, lasso: float) -> float:
    return 0.5 * ridge * _dot(b, b) + lasso * np.abs(b).sum()


@kernel
def _model(values: Floats, b: Floats, times: Floats, event: Flags) -> _Model:
    n, e = len(times), np.count_nonzero(event)
    predictor = np.zeros(n)
    for j in range(len(b)):
        if b[j] != 0.0:
            for i in range(n):
                predictor[i] += b[j] * values[j, i]
    deaths, hazards, carry, inverses = np.zeros(n, np.int64), np.empty(n), np.ones(n), np.empty(e)
    likelihood, total, top, end = 0.0, 0.0, -np.inf, n
    while end > 0:
        start, highest = end, top
        while start > 0 and times[start - 1] == times[end - 1]:
            start -= 1
            highest = max(highest, predictor[start])
        if highest > top:
            carry[end - 1], top = math.exp(top - highest), highest
            total *= carry[end - 1]
        tied = 0.0
        for i in range(start, end):
            hazards[i] = math.exp(predictor[i] - top)
            if event[i]:
                deaths[start] += 1
                tied += hazards[i]
                likelihood += predictor[i] - top
            else:
                total += hazards[i]
        for rank in range(deaths[start], 0, -1):
            e -= 1
            inverses[e] = 1.0 / (total + tied * rank / deaths[start])
            likelihood += math.log(inverses[e])
        total, end = total + tied, start
    return _Model(likelihood, event, deaths, hazards, carry, inverses)


@kernel
def _risk_set_means(model: _Model, x: Floats, means: Floats) -> None:
    _, event, deaths, hazards, carry, inverses = model
    total = tied = 0.0
    e = len(means)
    for back in range(len(x)):
        i = np.uint64(len(x) - 1 - back)
        term = hazards[i] * x[i]
        total, tied = total * carry[i] + term, tied + term * event[i]
        if deaths[i] > 0:
            last = np.uint64(e - 1)
            means[last] = total * inverses[last]
            for gone in range(1, deaths[i]):
                means[e - 1 - gone] = (total - tied * gone / deaths[i]) * inverses[e - 1 - gone]
            e, tied = e - deaths[i], 0.0


@kernel
def _share_out(model: _Model, amounts: Floats) -> Floats:
    """Divide an amount per event among its risk set, in proportion to hazard."""
    _, event, deaths, hazards, carry, inverses = model
    shares = np.empty(len(event))
    total = withheld = 0.0
    e = 0
    for i in range(len(event)):
        if deaths[i] > 0:
            withheld = 0.0
        for rank in range(1, deaths[i] + 1):
            total += amounts[e] * inverses[e]
            withheld += amounts[e] * inverses[e] * (deaths[i] - rank) / deaths[i]
            e += 1
        shares[i] = hazards[i] * (total - withheld if event[i] else total)
        total *= carry[i]
    return shares


@kernel
def _expected(model: _Model) -> Floats:
    """Return each sample's expected number of events."""
    return _share_out(model, np.ones(len(model.inverses)))


@kernel
def _information(
    model: _Model, values: Floats, rows: Ints, expected: Floats, ridge: float
) -> Floats:
    k, n, e = len(rows), len(expected), len(model.inverses)
    # Each column, then its risk sets' means; zeros pad them to whole tiles and SIMD strides.
    terms = np.zeros((-(-k // 4) * 4, -(-(n + e) // 16) * 16))
    weights = np.full(terms.shape[1], -1.0)
    for i in range(n):
        weights[i] = expected[i]
    for a in range(k):
        x = values[rows[a]]
        for i in range(n):
            terms[a, i] = x[i]
        _risk_set_means(model, x, terms[a, n : n + e])
    information = np.empty((k, k))
    for a in range(0, k, 4):
        for c in range(0, a + 1, 4):
            tile = _tile_of_products(terms, a, c, weights)
            for i in range(min(4, k - a)):
                for j in range(min(4, k - c)):
                    information[a + i, c + j] = information[c + j, a + i] = tile[i][j]
    for a in range(k):
        information[a, a] += ridge + _DAMPING * _weighted_dot(expected, terms[a], terms[a])
    return information


@reducing_kernel
def _tile_of_products(x: Floats, a: int, c: int, weights: Floats) -> tuple[_Four, ...]:
    """Weighted products of the four rows from a with the four from c, reading each row once."""
    s0 = s1 = s2 = s3 = (0.0, 0.0, 0.0, 0.0)
    for i in range(len(weights)):
        y, w = (x[c, i], x[c + 1, i], x[c + 2, i], x[c + 3, i]), weights[i]
        s0, s1 = _add_times(s0, w * x[a, i], y), _add_times(s1, w * x[a + 1, i], y)
        s2, s3 = _add_times(s2, w * x[a + 2, i], y), _add_times(s3, w * x[a + 3, i], y)
    return s0, s1, s2, s3


@reducing_kernel
def _add_times(sums: _Four, x: float, y: _Four) -> _Four:
    return sums[0] + x * y[0], sums[1] + x * y[1], sums[2] + x * y[2], sums[3] + x * y[3]


@kernel
def _lasso_optimum(information: Floats, gradient: Floats, start: Floats, lasso: float) -> Floats:
    """Maximise the penalised quadratic approximation at `start` by the active-set method.

    Coordinate descent would need hundreds of sweeps on strongly correlated columns.
    """
    b, signs = start.copy(), np.sign(start)
    # Columns stay in the order of their entry, so that a change leaves most of the factor valid.
    active, lower, valid = np.flatnonzero(signs), np.empty(information.shape), 0
    slope = gradient
    for _ in range(10 * len(b)):
        step = _solve(information, active, slope - lasso * signs, lower, valid)
        length, leaving, valid = 1.0, -1, len(active)
        for a, j in enumerate(active):
            if signs[j] * (b[j] + length * step[a]) < 0.0:
                length, leaving, valid = -b[j] / step[a], int(j), a
        for a, j in enumerate(active):
            b[j] += length * step[a]
        if leaving >= 0:
            b[leaving] = signs[leaving] = 0.0
        slope = gradient - _products(information, b - start)
        if leaving >= 0:
            active = active[active != leaving]
            continue
        steepest, entering = lasso, -1
        for k in range(len(b)):
            # The margin lets in only the first of several copies of a column.
            if signs[k] == 0.0 and abs(slope[k]) > steepest * (1.0 + 1e-7):
                steepest, entering = abs(slope[k]), k
        if entering < 0:
            break
        signs[entering], active = np.sign(slope[entering]), np.append(active, entering)
    return b


@reducing_kernel
def _solve(matrix: Floats, rows: Ints, target: Floats, lower: Floats, valid: int) -> Floats:
    """Solve the equations `rows` for the same unknowns by Cholesky; a lost pivot's unknown is 0.

    `lower` keeps the factor, with its diagonal inverted. Its first `valid` rows are reused.
    """
    k = len(rows)
    x = np.empty(k)
    for a in range(k):
        for c in range(0 if a >= valid else a + 1, a + 1):
            entry = matrix[rows[a], rows[c]]
            for i in range(c):
                entry -= lower[a, i] * lower[c, i]
            if c < a:
                lower[a, c] = entry * lower[c, c]
            else:
                lower[a, a] = 1.0 / math.sqrt(entry) if entry > 0.0 else 0.0
        rest = target[rows[a]]
        for c in range(a):
            rest -= lower[a, c] * x[c]
        x[a] = rest * lower[a, a]
    for a in range(k - 1, -1, -1):
        x[a] *= lower[a, a]
        for c in range(a):
            x[c] -= lower[a, c] * x[a]
    return x


@kernel
def _products(values: Floats, y: Floats) -> Floats:
    products = np.empty(len(values))
    for j in range(len(values)):
        products[j] = _dot(values[j], y)
    return products


@reducing_kernel
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total


@reducing_kernel
def _weighted_dot(x: Floats, y: Floats, weights: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i] * weights[i]
    return total
