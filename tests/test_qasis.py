"""QaSIS against a general linear programming solver."""

from fractions import Fraction
from itertools import combinations
from math import prod

import numpy as np
import plain
import pytest
from samples import LAWS, WORKED_EVENT, WORKED_TIME, WORKED_X
from scipy.optimize import linprog

import surescreen as ss
from surescreen.kernels.quantile import median_cubics

FEATURES = LAWS | {
    "binary": lambda rng, shape: rng.integers(0, 2, shape).astype(float),
    "six values": lambda rng, shape: rng.integers(0, 6, shape).astype(float),
    "outlier": lambda rng, shape: rng.permuted(
        np.insert(rng.normal(size=shape)[..., 1:], 0, 1e6, axis=-1), axis=-1
    ),
}
TIMES = {
    "smooth": lambda rng, n: rng.exponential(size=n),
    "tied": lambda rng, n: rng.integers(1, 5, n).astype(float),
    "skewed": lambda rng, n: np.exp(5 * rng.normal(size=n)),
}


def weights(time, event):
    return event / np.where(event, plain.kaplan_meier(time, ~event, time), 1)


def outcome(rng, law, n, censored):
    time, event = np.sort(TIMES[law](rng, n)), rng.random(n) >= censored
    event[rng.choice(n, 3, replace=False)] = True
    return time, event


def fit(X, time, w):
    return median_cubics(np.ascontiguousarray(X), time[np.newaxis], w[np.newaxis])


def qasis(X, time, event):
    return ss.screen(X, time, event, method="qasis").scores


def orthogonal_polynomials(x):
    """A basis of the cubics at x, made in exact arithmetic: heavy tails defeat a float QR."""
    exact, basis = np.array([Fraction(value) for value in x]), []
    for power in range(min(4, len(set(x)))):
        column = exact**power
        for other in basis:
            column = column - other * (column @ other / (other @ other))
        basis.append(column)
    return np.array([column / abs(column).max() for column in basis], dtype=float)


def least_loss(x, time, w):
    """The optimum of the dual programme. HiGHS's tolerances are absolute, hence the scaling."""
    x, time, w = x[w > 0], time[w > 0], w[w > 0]
    basis = 1e4 * orthogonal_polynomials(x)
    options = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}
    result = linprog(
        -time, A_eq=basis, b_eq=np.zeros(len(basis)), bounds=np.c_[-w, w], options=options
    )
    assert result.success
    return -result.fun


def best_vertices(x, time):
    """Every cubic through four unweighted points that has the least loss, exactly."""
    points = [(int(a), int(b)) for a, b in zip(x, time, strict=True)]
    found = {}
    for nodes in combinations(set(points), 4):
        at = {a for a, _ in nodes}
        if len(at) == 4:
            leads = {a: Fraction(b, prod(a - c for c in at - {a})) for a, b in nodes}
            f = [sum(leads[a] * prod(u - c for c in at - {a}) for a in at) for u, _ in points]
            loss = sum(abs(b - value) for (_, b), value in zip(points, f, strict=True))
            found.setdefault((loss, -sum(f)), {})[sum(leads.values())] = f
    return found[min(found)]


@pytest.mark.parametrize("times", TIMES)
@pytest.mark.parametrize("law", FEATURES)
def test_the_loss_is_that_of_a_linear_programme(law, times):
    rng = np.random.default_rng(0)
    for n, censored in [(6, 1.0), (12, 0.0), (30, 0.7), (60, 0.0), (100, 0.2), (200, 0.7)]:
        time, event = outcome(rng, times, n, censored)
        X, w = FEATURES[law](rng, (2, n)), weights(time, event)
        expected = [least_loss(x, time, w) for x in X]
        losses = np.abs(time - fit(X, time, w)) @ w
        np.testing.assert_allclose(losses, expected, rtol=1e-9, atol=1e-13 * (w @ time))


def test_ties_go_to_the_highest_curves_and_then_midway():
    rng = np.random.default_rng(1)
    cases = [(rng.permutation(8) % 6, np.sort(rng.integers(1, 5, 8))) for _ in range(60)]
    # Two best cubics of equal height are rare.
    cases.append(([-3, 2, -3, -2, 0, 0, -3, 3], [1, 1, 1, 2, 3, 3, 3, 3]))
    midway = 0
    for x, time in np.array(cases, dtype=float):
        best = best_vertices(x, time)
        midway += len(best) > 1
        expected = np.array([best[min(best)], best[max(best)]], dtype=float).mean(axis=0)
        np.testing.assert_allclose(fit([x], time, np.ones(8))[0], expected, atol=1e-12)
    assert midway


@pytest.mark.parametrize("censored", [0.0, 0.3])
@pytest.mark.parametrize("n", [8, 16, 60])
def test_scores_are_invariant_where_minimisers_abound(n, censored):
    rng = np.random.default_rng(2)
    time, event = outcome(rng, "tied", n, censored)
    X, rows = rng.integers(0, rng.integers(2, 9, 2000), (n, 2000)), rng.permutation(n)
    expected = qasis(X, time, event)
    for scores in (
        qasis(7 - 0.3 * X, time, event),
        qasis(X[rows], time[rows], event[rows]),
        qasis(X, time / 12 + 100, event) * 144,
    ):
        np.testing.assert_allclose(scores, expected, rtol=1e-8, atol=1e-9)


def test_the_worked_example():
    w = weights(WORKED_TIME, WORKED_EVENT)
    losses = np.abs(WORKED_TIME - fit(WORKED_X.T, WORKED_TIME, w)) @ w
    np.testing.assert_allclose(losses, [least_loss(x, WORKED_TIME, w) for x in WORKED_X.T])
    scores = qasis(WORKED_X, WORKED_TIME, WORKED_EVENT)
    np.testing.assert_allclose(scores, [13.715252, 11.308675, 9.0], atol=1e-6)


def test_the_median_is_the_first_time_below_one_half():
    for n in range(6, 120, 2):
        time = np.arange(1.0, n + 1)
        expected = np.mean((time - (n // 2 + 1)) ** 2)
        assert qasis(time[:, np.newaxis], time, np.ones(n, bool)) == pytest.approx(expected)


def test_few_events_lower_the_degree_and_the_median_is_the_last_time():
    time = np.arange(1.0, 11.0)
    x = np.array([1.0, 1, 2, 0, 3, 4, 5, 6, 7, 8])
    assert qasis(x[:, np.newaxis], time, time <= 3) == pytest.approx(np.mean((x + 1 - 10) ** 2))


def test_extreme_ranges_give_finite_scores():
    rng = np.random.default_rng(3)
    time, event = outcome(rng, "tied", 30, 0.5)
    X = rng.normal(size=(30, 300)) * 10.0 ** rng.integers(-300, 300, (30, 300))
    assert np.isfinite(qasis(X, time, event)).all()
