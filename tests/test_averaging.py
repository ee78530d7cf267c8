"""Each predictor against its definition, and the supplement's theorems."""

from itertools import islice

import numpy as np
import plain_averaging as plain
import pytest
from numpy.testing import assert_allclose

from surescreen.averaging.api import fit
from surescreen.kernels.gram import draw_subsets


def sample(n, p, noise=1.0, shared=0.5, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + shared * rng.normal(size=(n, 1)) + 0.3
    y = X[:, [0, p // 2, -1]] @ [1.5, -1.0, 0.7] + noise * rng.normal(size=n)
    return X * rng.uniform(0.2, 5, p), y


def assert_close(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("method", ["sma", "sis", "fr", "mcv", "bstg"])
@pytest.mark.parametrize(
    ("n", "p", "noise", "shared"),
    [(41, 131, 0.7, 0.5), (60, 23, 2.0, 0.0), (50, 70, 0.01, 3.0), (90, 3, 1.0, 0.5)],
)
def test_coefficients_equal_the_plain_implementation(method, n, p, noise, shared):
    X, y = sample(n, p, noise, shared)
    expected = getattr(plain, method)(X, y)
    assert expected.any()
    assert_close(fit(X, y, method=method, intercept=False).coef, expected)


@pytest.mark.parametrize("noise", [0.05, 1.0, 5.0])
def test_sma_over_many_tiles_with_the_best_column_last(noise):
    X, y = sample(201, 1003, noise)
    X = X[:, ::-1]
    assert_close(fit(X, y, intercept=False).coef, plain.sma(X, y))


@pytest.mark.parametrize("p", [30, 400], ids=["one Gram matrix", "one for each subset"])
def test_fb_equals_the_plain_implementation(p):
    X, y = sample(54, p, noise=3.0)
    subsets = draw_subsets(np.random.default_rng(5).random((200, 13)), p)
    model = fit(X, y, method="fb", intercept=False, seed=5, subsets=200)
    assert_close(model.coef, plain.fb(X, y, subsets))


def test_fb_can_draw_from_the_most_correlated_features():
    X, y = sample(54, 100)
    top = np.array(plain.by_correlation(X, y)[:12])
    subsets = top[draw_subsets(np.random.default_rng(0).random((50, 4)), 12)]
    model = fit(X, y, method="fb", intercept=False, subsets=50, size=4, pool=12)
    assert_close(model.coef, plain.fb(X, y, subsets))


def test_all_subsets_are_equally_likely():
    subsets = np.sort(draw_subsets(np.random.default_rng(0).random((20_000, 3)), 5))
    assert (np.diff(subsets) > 0).all()
    assert_allclose(np.unique(subsets, axis=0, return_counts=True)[1], [2000] * 10, rtol=0.08)


def test_the_worked_example():
    X = np.transpose(
        [
            [9, 7, 8, 6, 6, 4, 5, 3, 5, 2, 1, 2],
            [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8],
            [0, 1, 0, 2, 1, 0, 2, 2, 1, 0, 1, 1],
        ]
    )
    model = fit(X, [10, 6, 9, 5, 8, 9, 4, 5, 6, 2, 3, 5], path=True)
    expected = [
        [0.664689, 0.001955, -0.040347, 2.815852],
        [0.664944, 0.498166, -0.053835, 0.676732],
        [1.025717, 0.655994, -0.288350, -1.535952],
    ]
    assert model.steps == 25
    assert_allclose(np.c_[model.path.coef, model.path.intercept][[0, 1, -1]], expected, atol=1e-6)
    assert_allclose([*model.coef, model.intercept], expected[-1], atol=1e-6)


def test_the_path_without_the_stopping_rule():
    X, y = sample(60, 90)
    assert fit(X, y, intercept=False).steps < 80
    model = fit(X, y, intercept=False, max_steps=80, tolerance=0, path=True)
    slopes, log_weights = map(np.array, zip(*islice(plain.sma_steps(X, y), 80), strict=True))
    weights = np.exp(log_weights)
    assert_close(model.path.coef, np.cumsum(weights[:, 1:] * slopes, axis=0))
    assert_close(model.path.largest_fit, np.abs(slopes).max(axis=1))
    assert_close(model.path.null_weight, weights[:, 0])
    assert_close(model.importances, weights[:, 1:].sum(axis=0))


@pytest.mark.parametrize("noise", [0.01, 1.0, 10.0])
def test_weights_sum_to_one_and_each_step_gains_at_least_the_bound_of_theorem_2(noise):
    X, y = sample(80, 500, noise)
    path = fit(X, y, intercept=False, path=True).path
    assert_allclose(path.weights.sum(axis=1) + path.null_weight, 1, rtol=1e-12)
    residuals = np.vstack([y, y - path.coef @ X.T])
    gains = -np.diff(np.sum(residuals**2, axis=1))
    bounds = np.sum(path.weights * (residuals[:-1] @ X) ** 2 / np.sum(X**2, axis=0), axis=1)
    assert (bounds > 0).all()
    assert (gains >= bounds * (1 - 1e-9)).all()


def mean_first_weights(n, effects):
    """The null model's weight and the first feature's, over 20 data sets."""
    rng, weights = np.random.default_rng(n), []
    for _ in range(20):
        X = rng.normal(size=(n, 30))
        path = fit(X, X[:, :2] @ effects + rng.normal(size=n), max_steps=1, path=True).path
        weights.append([path.null_weight[0], path.weights[0, 0]])
    return np.mean(weights, axis=0)


def test_the_weight_gathers_on_the_strongest_feature_as_n_grows():
    small, medium, large = (mean_first_weights(n, [0.4, 0.25])[1] for n in (30, 150, 3000))
    assert small < 0.5 < medium < 0.999 < large


def test_the_weight_gathers_on_the_null_model_without_a_signal():
    small, medium, large = (mean_first_weights(n, [0, 0])[0] for n in (20, 400, 8000))
    assert small < medium < large
    assert large > 0.95
