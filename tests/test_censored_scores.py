"""The published screeners for censored times, against their formulas and a worked example."""

import math
from itertools import combinations

import numpy as np
import plain
import pytest
from samples import WORKED_EVENT, WORKED_TIME, WORKED_X, features, survival

import surescreen as ss


def weights(t, e, before):
    return np.divide(1, plain.kaplan_meier(t, ~e, t, before), out=np.zeros(len(t)), where=e)


def censored_correlation(a, b, w):
    n = len(w)
    numerator = (w @ (a * b) @ w + a.mean() * (w @ b @ w) - 2 * w @ (a.mean(1) * (b @ w))) / n**2
    variances = plain.distance_covariance(a, a) * plain.distance_covariance(b, b, w)
    return numerator / np.sqrt(variances)


def cdc(x, t, e, published, w=None):
    w = weights(t, e, True) if w is None else w
    return censored_correlation(plain.distances(x), plain.distances(t), w)


def csir(x, t, e, published):
    z = x if published else plain.standardised(x, 1)
    return np.mean(((weights(t, e, False) * z) @ np.less.outer(t, t) / len(t)) ** 2)


def crsis(x, t, e, published):
    return np.mean(plain.standardised(x, 1) * (1 - plain.kaplan_meier(t, e, t))) ** 2


def svsir(x, t, e, published):
    u, f = plain.ranks(x, published), 1 - plain.kaplan_meier(t, e, t)
    v = np.where(e, f, (1 + f) / 2)
    return (np.mean(u * v) - (0.25 if published else u.mean() * v.mean())) ** 2


def cris(x, t, e, published):
    pairs = np.greater.outer(t, t) * weights(t, e, False) ** 2 / (len(t) * (len(t) - 1))
    null = 0.25 if published else (pairs * np.not_equal.outer(x, x)).sum() / 2
    return abs((pairs * np.greater.outer(x, x)).sum() - null)


def sliced(gap, published_side):
    """Sum over slicings the largest `gap` between two groups, each given as a mask."""

    def largest(labels, t, e, published):
        groups = [labels == label for label in np.unique(labels)]
        horizon = min(t[group].max() for group in groups)
        pairs = combinations(groups, 2)
        return max((gap(a, b, t, e, horizon, published) for a, b in pairs), default=0)

    def score(x, t, e, published):
        n, total = len(x), 0
        for count in range(3, max(3, round(math.log(n))) + 1):
            cuts = np.arange(1, count) * (n - 1) / count
            if published:
                values, cuts, sides = x, np.interp(cuts, range(n), np.sort(x)), [published_side]
            else:
                values, sides = (plain.ranks(x, False) * n - 1).round(6), ["left", "right"]
            labels = [np.searchsorted(cuts, values, side) for side in sides]
            total += np.mean([largest(each, t, e, published) for each in labels])
        return total

    return score


def curve_gap(a, b, t, e, at):
    return np.abs(plain.kaplan_meier(t[a], e[a], at) - plain.kaplan_meier(t[b], e[b], at))


def tenths(t, horizon):
    return (t.min() + 0.1 * np.arange(int((horizon - t.min()) / 0.1 + 1e-9) + 1)).round(9)


def km_gap(a, b, t, e, horizon, published):
    return curve_gap(a, b, t, e, t[t <= horizon]).max()


def lq_gap(a, b, t, e, horizon, published):
    grid = tenths(t, horizon) if published else np.unique(t[t <= horizon])
    return curve_gap(a, b, t, e, grid[:-1]) @ -np.diff(plain.kaplan_meier(t, e, grid))


def ipod_gap(a, b, t, e, horizon, published):
    grid = tenths(t, horizon) if published else np.linspace(t.min(), horizon, 101)
    if grid[0] == grid[-1]:
        return 0
    width = (grid[-1] - grid[0]) / 10

    def integral(group):
        order = np.lexsort((~e[group], t[group]))
        times, event, m = t[group][order], e[group][order], len(order)
        jumps = -np.diff(np.cumprod(1 - event / np.arange(m, 0, -1)), prepend=1)
        if published and event[0] and m > 1:
            jumps[1:] *= m / (m - 1)
        s = np.subtract.outer(grid[:-1], times) / width
        density = 15 / 16 * np.maximum(1 - s**2, 0) ** 2 @ jumps / width
        return np.cumsum(density) * (grid[1] - grid[0])

    return np.abs(integral(a) - integral(b)).max()


FORMULAS = {
    "cdc": cdc,
    "csir": csir,
    "crsis": crsis,
    "svsir": svsir,
    "cris": cris,
    "km": sliced(km_gap, "right"),
    "ipod": sliced(ipod_gap, "right"),
    "lq": sliced(lq_gap, "left"),
}


def conditional_score(stage, X, column, t, e):
    a, w = plain.distances(X[:, column]), weights(t, e, True)
    rest = sum(plain.distances(x) ** 2 for x in np.delete(X, column, axis=1).T)
    if stage == "one-stage":
        return censored_correlation(a, np.sqrt(plain.distances(t) ** 2 + rest), w)
    total, c = 0, np.sqrt(rest)
    for half in (t <= np.median(t), t > np.median(t)):
        if (e & half).sum() >= 2 and np.ptp(X[e & half, column]) > 0:
            ac, aa, cc = (plain.distance_covariance(*m, w * half) for m in ((a, c), (a, a), (c, c)))
            total += ac / np.sqrt(aa * cc) / 2
    return total


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize(("n", "censored"), [(13, 0.3), (61, 0), (100, 0.7)])
@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("method", FORMULAS)
def test_equals_the_plain_formula(method, tied, n, censored, published):
    rng = np.random.default_rng(n)
    X = features(rng, n, per_law=1)
    time, event = survival(rng, X, censored, tied)
    expected = [FORMULAS[method](x, time, event, published) for x in X.T]
    scores = ss.screen(X, time, event, method=method, published=published).scores
    np.testing.assert_allclose(scores, expected, rtol=1e-10, atol=1e-9)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("censored", [0, 0.7])
@pytest.mark.parametrize("stage", ["one-stage", "two-stage"])
def test_sufficient_scores_equal_the_plain_formula(stage, censored, published):
    rng = np.random.default_rng(2)
    X = features(rng, 70)  # raw, one column dominates all distances
    time, event = survival(rng, X, censored)
    result = ss.screen(X, time, event, method="cdc", sufficient=stage, published=published)
    if not published:
        X, time = X / X.std(axis=0), time / time.std()
    expected = [conditional_score(stage, X, k, time, event) for k in range(X.shape[1])]
    np.testing.assert_allclose(result.conditional_scores, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"method": "cdc"}, [0.615868, 0.205807, 0.107127]),
        ({"method": "cdc", "sufficient": "one-stage"}, [0.572792, 0.238492, 0.151891]),
        ({"method": "cdc", "sufficient": "two-stage"}, [0.595083, 0.737104, 0.782640]),
        ({"method": "csir"}, [5.695315, 2.596721, 0.217521]),
        ({"method": "csir", "published": False}, [0.036247, 0.033361, 0.010182]),
        ({"method": "crsis"}, [0.056746, 0.015574, 0.001157]),
        ({"method": "svsir"}, [0.000006, 0.012198, 0.014704]),
        ({"method": "cris"}, [0.204769, 0.085389, 0.071433]),
        ({"method": "cris", "published": False}, [0.168878, 0.108439, 0.004726]),
        ({"method": "km"}, [0.7, 0.8, 0.45]),
        ({"method": "ipod"}, [0.752050, 0.947937, 0.249633]),
        ({"method": "lq"}, [0.027778, 0.378219, 0.096120]),
    ],
)
def test_worked_example(options, expected):
    result = ss.screen(WORKED_X, WORKED_TIME, WORKED_EVENT, **{"published": True} | options)
    scores = result.conditional_scores if "sufficient" in options else result.scores
    np.testing.assert_allclose(scores, expected, atol=5e-7)


def test_without_censoring_cdc_is_squared_distance_correlation():
    rng = np.random.default_rng(3)
    X = features(rng, 80, per_law=10)
    time, event = survival(rng, X, censored=0)
    censored, plainly = ss.screen(X, time, event, method="cdc"), ss.screen(X, time, method="dc-sis")
    np.testing.assert_allclose(censored.scores, plainly.scores**2, atol=1e-12)
    np.testing.assert_array_equal(censored.ranking, plainly.ranking)


def test_a_sufficient_procedure_fills_the_last_places():
    rng = np.random.default_rng(4)
    X = rng.normal(size=(100, 300))
    time, event = survival(rng, X)
    marginal = ss.screen(X, time, event, method="crsis", size=31)
    result = ss.screen(X, time, event, method="crsis", size=31, sufficient="two-stage")
    first = marginal.selected[:29].tolist()
    others = [k for k in np.argsort(-result.conditional_scores) if k not in first]
    assert result.selected.tolist() == first + others[:2]


def test_second_scores_that_only_rounding_separates_tie_in_column_order():
    # Within a half of two samples, every feature has a distance correlation of 1 with the rest.
    X = np.random.default_rng(0).normal(size=(4, 20))
    for units in (1, -3, 0.7, 1e5):
        result = ss.screen(units * X, [1, 2, 3, 4], sufficient="two-stage", size=1)
        assert result.selected.tolist() == [0]


def test_ipod_takes_times_too_small_to_invert():
    time = np.arange(1.0, 61.0)
    X, event = np.column_stack([time, time % 7]), time % 4 > 0
    usual, tiny = (ss.screen(X, time * unit, event, method="ipod") for unit in (1.0, 1e-309))
    np.testing.assert_allclose(tiny.scores, usual.scores, rtol=1e-9)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("method", ["km", "ipod", "lq"])
def test_long_curves_in_many_slices_equal_the_plain_formula(method, tied):
    rng = np.random.default_rng(0)
    X = features(rng, 300, per_law=1)[:, :3]
    time, event = survival(rng, X, 0.3, tied)
    expected = [FORMULAS[method](x, time, event, False) for x in X.T]
    scores = ss.screen(X, time, event, method=method).scores
    np.testing.assert_allclose(scores, expected, rtol=1e-10, atol=1e-9)
