"""Cox screening against Efron's formula as it reads, and against lifelines."""

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter
from samples import EVENT, FEATURE, TIME, features, survival
from scipy.optimize import brentq

from surescreen.kernels.cox_regression import fit_cox, lasso_path
from surescreen.kernels.moments import standardise
from surescreen.screening.block import Block
from surescreen.screening.cox import cox
from surescreen.screening.iterative_cox import RIDGE, added_scores, isis_cox
from surescreen.screening.procedure import Procedure


def block_of(X, time, event):
    event = np.asarray(event, bool)
    rows = np.lexsort((~event, time))
    return as_block(np.ascontiguousarray(X[rows].T), time[None, rows], event[None, rows])


def as_block(values, time, event):
    return Block(values, time, event, np.arange(time.shape[1])[None], {})


def parts(block):
    return block.values, block.outcome[0], block.event[0]


def scores_of(X, time, event):
    return cox(block_of(X, time, event), Procedure("cox"))


def isis(X, time, event, size):
    block = block_of(X, time, event)
    return isis_cox(block, cox(block, Procedure("cox")), size, Procedure("isis-cox"))


def efron(values, time, event, b):
    """Log partial likelihood, gradient and information."""
    likelihood, gradient, information = 0.0, 0.0, 0.0
    for t in np.unique(time[event]):
        x, dies = values[:, time >= t], (event & (time == t))[time >= t]
        x = x - x[:, [np.argmax(b @ (x - x[:, -1:]))]]
        x = x - x[:, [np.argmax(b @ x)]]
        for gone, i in enumerate(np.flatnonzero(dies)):
            w = np.exp(b @ x) * (1 - dies * gone / dies.sum())
            mean = x @ w / w.sum()
            likelihood += b @ x[:, i] - np.log(w.sum())
            gradient += x[:, i] - mean
            information += (x * w) @ x.T / w.sum() - np.outer(mean, mean)
    return likelihood, gradient, information


def plain_ratio(x, time, event):
    null, slope, _ = efron(x[None], time, event, np.zeros(1))

    def at(log_b):
        return efron(np.copysign(1, slope) * x[None], time, event, np.exp([log_b]))

    if at(-90)[1][0] <= 0:
        return 0.0
    best = 60 if at(60)[1][0] >= 0 else brentq(lambda u: at(u)[1][0], -90, 60, xtol=1e-9)
    return 2 * (at(best)[0] - null)


def hub(seed, n=200, p=300, r=0.8):
    """Column 3 acts on survival, but is independent of it."""
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(n, p))
    X = np.sqrt(r) * Z[:, 3:4] + np.sqrt(1 - r) * Z
    X[:, 3] = Z[:, 3]
    time = np.exp(X[:, :3].sum(axis=1) - 3 * np.sqrt(r) * X[:, 3] + 0.4 * rng.normal(size=n))
    censoring = rng.exponential(4, n)
    return X, np.minimum(time, censoring), time <= censoring


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("n", "censored"), [(6, 0.3), (40, 0.0), (80, 0.7)])
def test_scores_follow_the_formula(n, censored, tied):
    rng = np.random.default_rng(n)
    X = features(rng, n)
    time, event = survival(rng, X, censored, tied)
    expected = [plain_ratio(x, time, event) for x in X.T]
    np.testing.assert_allclose(scores_of(X, time, event), expected, rtol=0, atol=1e-9)


def test_thousands_of_tied_events_do_not_overflow():
    rng = np.random.default_rng(0)
    x, time, event = rng.normal(size=1500), np.arange(1500.0).clip(400, 600), np.ones(1500, bool)
    b = fit_cox(x[None], time, event, 0.0)
    gain = efron(x[None], time, event, b)[0] - efron(x[None], time, event, 0 * b)[0]
    assert scores_of(x[:, None], time, event)[0] == pytest.approx(2 * gain, abs=1e-9)


def test_lifelines_agrees():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(90, 3))
    time, event = survival(rng, X)
    frame = pd.DataFrame(X).assign(time=time, event=event)
    alone = CoxPHFitter().fit(frame[[0, "time", "event"]], "time", "event")
    expected = alone.log_likelihood_ratio_test().test_statistic
    assert scores_of(X, time, event)[0] == pytest.approx(expected, rel=1e-7)
    together = CoxPHFitter().fit(frame, "time", "event").params_
    np.testing.assert_allclose(fit_cox(*parts(block_of(X, time, event)), 0.0), together, atol=1e-4)


def test_the_coefficient_of_eight_patients():
    assert fit_cox(FEATURE[None], TIME, EVENT == 1, 0.0)[0] == pytest.approx(-0.055921, abs=1e-6)


@pytest.mark.parametrize("ridge", [0.0, 2.5])
def test_a_fit_is_stationary_with_copies_and_with_censorings_first_in_a_tie(ridge):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(70, 3))[:, [0, 1, 2, 0]] + 1e3
    values, time, event = parts(block_of(X, *survival(rng, X - 1e3)))
    b = fit_cox(values, time, ~event, ridge)
    np.testing.assert_allclose(efron(values, time, ~event, b)[1], ridge * b, atol=1e-7)


@pytest.mark.parametrize("scale", [1, -1, 1e-200, -1e200])
def test_a_perfect_predictor_scores_the_limit(scale):
    limit = 2 * np.log([8, 6, 5, 3, 1]).sum()
    assert scores_of(-scale * TIME[:, None], TIME, EVENT)[0] == pytest.approx(limit, abs=1e-12)
    assert 5 < fit_cox(-TIME[None], TIME, EVENT == 1, 0.0)[0] < 100


@pytest.mark.parametrize("outlier", [1e6, -1e6, 1e20])
def test_an_outlier_anywhere_gives_the_maximum(outlier):
    X = np.where(np.eye(8, dtype=bool), outlier, FEATURE[:, None])
    expected = [plain_ratio(x, TIME, EVENT == 1) for x in X.T]
    np.testing.assert_allclose(scores_of(X, TIME, EVENT), expected, rtol=0, atol=1e-9)


def test_a_score_does_not_depend_on_its_neighbours():
    rng = np.random.default_rng(3)
    X = features(rng, 67)
    blocks = [block_of(X[:, [j]], *survival(rng, X)) for j in range(X.shape[1])]
    joined = as_block(*(np.vstack(arrays) for arrays in zip(*map(parts, blocks), strict=True)))
    alone = [cox(block, Procedure("cox"))[0] for block in blocks]
    np.testing.assert_array_equal(cox(joined, Procedure("cox")), alone)


def test_the_lasso_path_meets_its_optimality_conditions():
    X, time, event = hub(0, n=100, p=15)
    values, time, event = parts(block_of(X[:, [*range(15), 0]], time.round(1), event))
    values, fractions = standardise(values), np.geomspace(1, 1e-3, 12)
    largest = np.abs(efron(values, time, event, np.zeros(16))[1]).max()
    path, likelihoods = lasso_path(values, time, event, fractions)
    assert not path[0].any()
    assert not path[:, -1].any()
    for b, likelihood, penalty in zip(path, likelihoods, largest * fractions, strict=True):
        expected, gradient, _ = efron(values, time, event, b)
        assert likelihood == pytest.approx(expected)
        np.testing.assert_allclose(gradient[b != 0], penalty * np.sign(b[b != 0]), atol=1e-3)
        assert np.abs(gradient).max() < penalty + 1e-3


def test_added_scores_are_score_statistics_and_a_copy_adds_nothing():
    X, time, event = hub(1, n=80, p=7)
    values, time, event = parts(block_of(X[:, [*range(7), 0]], time.round(1), event))
    values = standardise(values)
    b = np.append(fit_cox(values[:2], time, event, RIDGE), 0)
    expected = np.zeros(8)
    for j in range(2, 7):
        _, u, information = efron(values[[0, 1, j]], time, event, b)
        expected[j] = u @ np.linalg.solve(information, u)
        expected[j] -= u[:2] @ np.linalg.solve(information[:2, :2], u[:2])
    np.testing.assert_allclose(added_scores(values, np.arange(2), time, event), expected, rtol=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_isis_finds_the_hidden_feature(seed):
    X, time, event = hub(seed)
    assert 3 not in np.argsort(-scores_of(X, time, event))[:4]
    assert set(isis(X, time, event, 20)[:4]) == {0, 1, 2, 3}


def test_isis_ignores_units_signs_and_row_order():
    rng = np.random.default_rng(4)
    X, time, event = hub(4, n=120, p=100)
    X, time = np.hstack([X, X[:, :10]]), time.round(1)
    rows, units = rng.permutation(120), rng.choice([-1e-100, -3.7, 0.1, 1e100], 110)
    changed = isis(X[rows] * units, time[rows], event[rows], 20)
    np.testing.assert_array_equal(changed, isis(X, time, event, 20))


@pytest.mark.parametrize(("p", "size"), [(1, 1), (1, 5), (60, 1), (60, 8), (60, 45), (60, 99)])
def test_isis_copes_with_separation_copies_and_few_events(p, size):
    rng = np.random.default_rng(5)
    X = np.tile(features(rng, 30, 6), 2)[:, :p]
    time, event = survival(rng, X, censored=0.7, tied=False)
    X[:, 0] = -time.argsort().argsort()
    chosen = isis(X, time, event, size)
    assert len(set(chosen)) == len(chosen) == min(size, p)
    assert chosen[0] == 0
