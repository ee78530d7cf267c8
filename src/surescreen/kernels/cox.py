"""One Cox fit per column, with Efron's ties.

A column is signed so that its coefficient is positive, and each value is measured down from the
largest in its risk set. No hazard then exceeds 1 and no sum cancels, whatever the outliers.
"""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# Relative size of the last Newton step. The statistic's error is of the order of its cube.
_TOLERANCE = 1e-4
# Enough to cross the range of a float by factors of 4 and then bisect.
_MAX_STEPS = 600
_RUNAWAY = 1e300

_TAYLOR = np.array([1.0 / math.factorial(power) for power in range(12, -1, -1)])
_LOG2_HIGH, _LOG2_LOW = 0.6931471803691238, 1.9082149292705877e-10
# Adding this rounds to an integer, and leaves the biased exponent in the lowest bits.
_ROUNDER = 1.5 * 2.0**52 + 1023.0


@kernel
def likelihood_ratios(values: Floats, times: Floats, event: Flags) -> Floats:
    """Return twice the log partial likelihood that each column gains, at its supremum.

    Parameters
    ----------
    values : shape (m, n)
    times, event : shape (1 or m, n)
        Times ascend, with events before censorings at a tie.
    """
    m, n = values.shape
    ratios, work = np.zeros(m), np.empty((4, n))
    for row in range(m):
        if row < len(times):
            # Samples censored before the first event are in no risk set.
            first = np.argmax(event[row])
            died = event[row, first:]
            starts, deaths = _event_times(times[row, first:], died)
            expected, null = _null_model(died, deaths)
        x, depths, rises = work[0, first:], work[1, first:], work[2, first:]
        span = _rescale(values[row, first:], x)
        guess = _score_estimate(x, died, expected)
        if span > 0.0 and died[0]:
            _measure_down(x, math.copysign(1.0, guess), starts, depths, rises)
            best = _maximum(depths, rises, died, deaths, work[3, first:], abs(guess), span)
            ratios[row] = max(2.0 * (best - null), 0.0)
    return ratios


@kernel
def _event_times(times: Floats, event: Flags) -> tuple[Ints, Ints]:
    """Return where each sample's last risk set starts, and the events at each such start."""
    starts, deaths = np.empty(len(times), np.uint64), np.zeros(len(times), np.int64)
    start = 0
    for i in range(len(times)):
        if event[i] and times[i] != times[start]:
            start = i
        starts[i] = start
        deaths[start] += event[i]
    return starts, deaths


@kernel
def _null_model(event: Flags, deaths: Ints) -> tuple[Floats, float]:
    """Return each sample's expected events, and the log likelihood, at a coefficient of 0."""
    n = len(event)
    expected = np.empty(n)
    hazard = withheld = likelihood = 0.0
    for i in range(n):
        if deaths[i] > 0:
            withheld = 0.0
        for gone in range(deaths[i]):
            hazard += 1.0 / (n - i - gone)
            withheld += gone / deaths[i] / (n - i - gone)
            likelihood -= math.log(n - i - gone)
        expected[i] = hazard - withheld if event[i] else hazard
    return expected, likelihood


@kernel
def _rescale(values: Floats, x: Floats) -> float:
    """Scale exactly, by a power of two, to below 2; return the range to within a factor of 2."""
    scale = 1.0 / _magnitude(values)
    for i in range(len(x)):
        x[i] = values[i] * scale
    spread = 0
    for i in range(len(x)):
        spread = max(spread, np.float64(abs(x[i] - x[0])).view(np.int64))  # type: ignore[assignment]
    return np.int64(spread).view(np.float64)


@kernel
def _magnitude(values: Floats) -> float:
    largest = np.int64(1 << 52)
    for i in range(len(values)):
        largest = max(largest, np.float64(values[i]).view(np.int64) & 0x7FF0000000000000)
    return np.int64(largest).view(np.float64)


@kernel
def _score_estimate(x: Floats, event: Flags, expected: Floats) -> float:
    """Approximate the first Newton step from 0, as if every risk set had the same mean."""
    score, variance = _score_and_variance(x - x[-1], event, expected)
    return score / variance if variance > 0.0 else 0.0


@reducing_kernel
def _score_and_variance(x: Floats, event: Flags, expected: Floats) -> tuple[float, float]:
    score = mass = first = second = 0.0
    for i in range(len(x)):
        score += (event[i] - expected[i]) * x[i]
        mass += expected[i]
        first += expected[i] * x[i]
        second += expected[i] * x[i] * x[i]
    return score, second - first * first / mass


@kernel
def _measure_down(x: Floats, sign: float, starts: Ints, depths: Floats, rises: Floats) -> None:
    """Fill each value's depth below its risk set's top, and that top's rise over the next one."""
    n = len(x)
    top = -np.inf
    for back in range(n):
        i = np.uint64(n - 1 - back)
        top = max(top, sign * x[i])
        rises[i] = top
    for back in range(n):
        i = np.uint64(n - 1 - back)
        previous, top = top, rises[starts[i]]
        depths[i], rises[i] = top - sign * x[i], top - previous if back else 0.0


@kernel
def _maximum(
    depths: Floats,
    rises: Floats,
    event: Flags,
    deaths: Ints,
    hazards: Floats,
    beta: float,
    span: float,
) -> float:
    """Return the greatest log likelihood, by Newton's method within a bracket."""
    observed = _sum_over_events(depths, event)
    if observed == 0.0:  # every event tops its risk set, so the likelihood rises for ever
        return -_risk_set_sums(depths, rises, event, deaths, hazards, _RUNAWAY)[0]
    low, high, stride = 0.0, np.inf, 4.0 * max(beta, 1.0 / span)
    for _ in range(_MAX_STEPS):
        logs, means, information = _risk_set_sums(depths, rises, event, deaths, hazards, beta)
        likelihood, gradient = -beta * observed - logs, means - observed
        step = gradient / information
        # A small gain is no sign of convergence: an outlier makes a plateau short of the maximum.
        if abs(step) <= _TOLERANCE * max(beta, 1.0 / span):
            return likelihood + 0.5 * gradient * step
        low, high = (beta, high) if gradient > 0.0 else (low, beta)
        if low >= min(high * (1.0 - 1e-12), _RUNAWAY):
            break
        if not (low < beta + step < high and abs(step) <= 0.5 * stride):
            step = _split(low, high, span) - beta
        beta, stride = beta + step, abs(step)
    return likelihood


@kernel
def _split(low: float, high: float, span: float) -> float:
    if high == np.inf:
        return max(4.0 * low, 1.0 / span)
    return math.sqrt(low) * math.sqrt(high) if low > 0.0 else high / 4.0


@reducing_kernel
def _sum_over_events(x: Floats, event: Flags) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * event[i]
    return total


@kernel
def _risk_set_sums(
    depths: Floats, rises: Floats, event: Flags, deaths: Ints, hazards: Floats, beta: float
) -> tuple[float, float, float]:
    """Sum over events the log of the risk set's hazard, its mean depth, and its variance."""
    n = len(depths)
    _decay(depths, beta, hazards)
    s0 = s1 = s2 = tied0 = tied1 = tied2 = logs = means = variances = 0.0
    product = 1.0
    for back in range(n):
        i = np.uint64(n - 1 - back)
        if rises[i] > 0.0:
            rise, factor = rises[i], math.exp(-beta * rises[i])
            s2 = factor * (s2 + rise * (2.0 * s1 + rise * s0))
            s1 = factor * (s1 + rise * s0)
            s0 = factor * s0
        hazard, depth = hazards[i], depths[i]
        moment = hazard * depth
        s0, s1, s2 = s0 + hazard, s1 + moment, s2 + moment * depth
        if not event[i]:
            continue
        if deaths[i] == 1:
            inverse = 1.0 / s0
            mean = s1 * inverse
            means, variances = means + mean, variances + (s2 * inverse - mean * mean)
            product *= s0
            if product > 1e250:
                logs, product = logs + math.log(product), 1.0
            continue
        tied0, tied1, tied2 = tied0 + hazard, tied1 + moment, tied2 + moment * depth
        if deaths[i] == 0:
            continue
        for gone in range(deaths[i]):
            share = gone / deaths[i]
            total = s0 - share * tied0
            inverse = 1.0 / total
            mean = (s1 - share * tied1) * inverse
            means += mean
            variances += (s2 - share * tied2) * inverse - mean * mean
            product *= total
            if not 1e-250 < product < 1e250:
                logs, product = logs + math.log(product), 1.0
        tied0 = tied1 = tied2 = 0.0
    return logs + math.log(product), means, variances


@kernel
def _decay(x: Floats, rate: float, out: Floats) -> None:
    """Fill exp(-rate * x) for rate * x >= 0 with SIMD, which `math.exp` prevents."""
    for i in range(len(x)):
        power = -rate * x[i]
        rounded = power * (1.0 / math.log(2.0)) + _ROUNDER
        twos = rounded - _ROUNDER
        rest = power - twos * _LOG2_HIGH - twos * _LOG2_LOW
        series = 0.0
        for term in range(len(_TAYLOR)):
            series = series * rest + _TAYLOR[term]
        scale = np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)
        out[i] = series * scale if power > -700.0 else 0.0
