"""The sampler against exact enumeration, and what it is for."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp, softmax
from threadpoolctl import threadpool_limits

from surescreen.averaging import gibbs
from surescreen.averaging.api import fit


def exact_posterior(X, y, intercept):
    """Sum over every model, share and rate, and over a grid of the ratio of slab to noise.

    Works with n-by-n covariances in the samples' own coordinates; the noise integrates out.
    """
    n, p = X.shape
    if intercept:
        contrasts = np.linalg.svd(np.ones((1, n)))[2][1:]
        X, y = contrasts @ X, contrasts @ y
    x_scale, y_scale = np.sqrt(np.sum(X**2, axis=0) / n), np.sqrt(y @ y / n)
    Z, y, freedom = X / x_scale, y / y_scale, len(y)
    highest = min(0.5, n / (4 * p))
    rates = np.geomspace(min(1 / p, highest), highest, gibbs.RATE_VALUES)
    ratio = np.geomspace(1e-3, 1e6, 40)[:, None, None, None]
    share = gibbs.DENSE_SHARES[:, None, None]
    models = np.array(list(product([0, 1], repeat=p)))
    scores, means = [], []
    for active in models:
        variances = ratio * active + share / p
        covariance = (Z * variances) @ Z.T + (1 - share) * np.eye(freedom)
        solved = np.linalg.solve(covariance, y)
        squares = solved @ y + gibbs.SLAB_SQUARES / ratio[:, 0, 0]
        scores.append(
            logsumexp(active.sum() * np.log(rates) + (p - active.sum()) * np.log1p(-rates))
            + gibbs.DENSE_LOG_PRIOR
            - gibbs.SLAB_FREEDOM / 2 * np.log(ratio[:, 0, 0])
            - np.linalg.slogdet(covariance)[1] / 2
            - (freedom + gibbs.SLAB_FREEDOM) / 2 * np.log(squares)
        )
        means.append(variances[:, :, 0] * (solved @ Z))
    posterior = softmax(scores)
    coef = np.einsum("mrh,mrhj->j", posterior, means)
    return coef * y_scale / x_scale, posterior.sum(axis=(1, 2)) @ models


@pytest.mark.parametrize(
    ("n", "p", "intercept", "block"),
    [(16, 5, True, 5), (16, 5, False, 2), (6, 7, True, 7), (16, 5, True, 0)],
    ids=["all in the block", "no intercept, some in the block", "wide", "one at a time"],
)
def test_the_sampler_agrees_with_enumeration(n, p, intercept, block, monkeypatch):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(n, p)) + 0.5
    X[:, 1] = X[:, 0] + 0.4 * X[:, 1]
    y = X[:, 0] - 0.6 * X[:, 2] + 0.7 * rng.normal(size=n)
    coef, inclusion = exact_posterior(X, y, intercept)
    monkeypatch.setattr(gibbs, "BLOCK_SIZES", (block, block))
    model = fit(X, y, method="gibbs", intercept=intercept, sweeps=60_000)
    assert_allclose(model.importances, inclusion, atol=0.015)
    assert_allclose(model.coef, coef, atol=0.015)


def sample(n, p, effects, noise):
    rng = np.random.default_rng(0)
    X, coef = rng.normal(size=(n, p)), np.r_[effects, np.zeros(p - len(effects))]
    return X, X @ coef + noise * rng.normal(size=n), coef


def test_the_same_seed_gives_the_same_fit_on_any_number_of_threads():
    X, y, _ = sample(150, 600, [1, -1, 1], 1)
    with threadpool_limits(1):
        first = fit(X, y, method="gibbs", seed=1)
    with threadpool_limits(2):
        assert_array_equal(fit(X, y, method="gibbs", seed=1).coef, first.coef)
    other = fit(X, y, method="gibbs", seed=2)
    assert 0 < np.abs(other.coef - first.coef).max() < 0.02


def test_copies_of_a_strong_feature_are_equally_important():
    X, y, _ = sample(100, 300, [3], 1)
    model = fit(np.c_[X[:, 0], X], y, method="gibbs")
    assert model.importances[0] == pytest.approx(model.importances[1], abs=0.1)
    assert model.coef[0] == pytest.approx(model.coef[1], abs=0.3)


@pytest.mark.parametrize(
    ("n", "p", "effects", "noise"),
    [(120, 400, [1, -1] * 6, 1), (150, 200, [0.1, -0.1] * 100, 0.5), (400, 150, [1] * 150, 0.1)],
    ids=["a dozen effects", "many small effects", "tall and dense"],
)
def test_it_is_much_nearer_the_truth_than_sma(n, p, effects, noise):
    X, y, coef = sample(n, p, effects, noise)
    ours, sma = (np.sum((fit(X, y, method=name).coef - coef) ** 2) for name in ("gibbs", "sma"))
    assert ours < 0.6 * sma


def test_fitting_pure_noise_adds_little_to_the_prediction_error():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 500))
    excess = [np.sum(fit(X, y, method="gibbs").coef ** 2) for y in rng.normal(size=(10, 100))]
    assert np.mean(excess) < 0.04


def test_too_large_a_problem_is_refused(monkeypatch):
    monkeypatch.setattr(gibbs, "MAX_RANK", 20)
    X, y, _ = sample(21, 30, [1], 1)
    with pytest.raises(ValueError, match=r"at most 20 samples .* has 21 and 30"):
        fit(X, y, method="gibbs")
    assert fit(X[:20], y[:20], method="gibbs").coef.any()
