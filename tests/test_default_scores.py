"""The defaults for censored times, classes and adjustment, against their plain formulas."""

import numpy as np
import plain
import pytest
from samples import features, survival
from scipy.stats import rankdata

import surescreen as ss
from surescreen.screening.block import Block, expected_ranks


def expected_rank(time, event):
    before, at = (1 - plain.kaplan_meier(time, event, time, side) for side in (True, False))
    return np.where(event, (before + at) / 2, (1 + at) / 2)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("n", "censored"), [(9, 0.3), (60, 0), (300, 0.7)])
def test_dc_erank(n, censored, tied):
    rng = np.random.default_rng(n)
    X = features(rng, n)
    time, event = survival(rng, X, censored, tied)
    expected = [plain.dcor(rankdata(x), expected_rank(time, event)) for x in X.T]
    scores = ss.screen(X, time, event, method="dc-erank").scores
    np.testing.assert_allclose(scores, expected, atol=1e-10)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("n", "censored"), [(9, 0.3), (60, 0), (300, 0.7)])
def test_cuts(n, censored, tied):
    rng = np.random.default_rng(n)
    X = features(rng, n)
    time, event = survival(rng, X, censored, tied)
    ranks = expected_rank(time, event)

    def score(x):
        squares = [np.corrcoef(x <= cut, ranks)[0, 1] ** 2 for cut in np.unique(x)[:-1]]
        return np.sqrt(np.average(squares, weights=np.diff(np.unique(rankdata(x)))))

    np.testing.assert_allclose(ss.screen(X, time, event).scores, [*map(score, X.T)], atol=1e-10)


def test_the_default_ignores_a_feature_that_affects_only_censoring():
    rng = np.random.default_rng(0)
    ranks = {"auto": [], "dc-erank": []}
    for _ in range(60):
        X = rng.normal(size=(200, 100))
        failure, censoring = rng.exponential(size=200), rng.exponential(0.5 * np.exp(-X[:, 0]))
        for method, found in ranks.items():
            outcome = np.minimum(failure, censoring), failure <= censoring
            found.append(np.argmax(ss.screen(X, *outcome, method=method).ranking == 0))
    assert np.mean(ranks["auto"]) > 40
    assert np.mean(ranks["dc-erank"]) < 5


def test_expected_ranks_without_censoring_are_mid_ranks():
    y = np.array([[-3.0, 1, 1, 1, 2, 7, 7]])
    block = Block(y, y, np.ones(y.shape, bool), np.arange(7)[np.newaxis], {})
    np.testing.assert_allclose(expected_ranks(block)[0], (rankdata(y) - 0.5) / 7)


@pytest.mark.parametrize(("n", "count"), [(8, 2), (90, 2), (90, 7)])
def test_mv(n, count):
    rng = np.random.default_rng(n)
    X, y = features(rng, n), rng.integers(0, count, n)
    classes = [y == k for k in np.unique(y)]

    def between(x):
        d = plain.distances(rankdata(x))
        return 1 - sum(c.mean() * d[c][:, c].mean() for c in classes) / d.mean()

    def published(x):
        below = np.less_equal.outer(x, x)
        return sum(c.mean() * np.mean((below[c].mean(0) - below.mean(0)) ** 2) for c in classes)

    for formula in (between, published):
        result = ss.screen(X, y, outcome="classes", published=formula is published)
        np.testing.assert_allclose(result.scores, [formula(x) for x in X.T], atol=1e-12)


def left(values, *columns):
    design = np.column_stack(columns)
    return values - design @ np.linalg.lstsq(design, values)[0]


def partial(x, targets, design):
    u = plain.standardised(rankdata(x))
    total = 0
    for target, weight in targets:
        r = left(target, design)
        variance = np.maximum(r**2 - left(r**2, design), 0.1 * np.mean(r**2))
        for own, share in ((left(u, design), 1), (left(u**2, design, u), 0.25)):
            total += weight * share * np.mean(own * r) ** 2 / np.mean(own**2 * variance)
    return np.sqrt(total)


@pytest.fixture
def batches():
    rng = np.random.default_rng(0)
    X, batch = features(rng, 80), rng.integers(0, 3, 80)
    time, event = survival(rng, X + batch[:, np.newaxis])
    return X, time, event, batch.astype(str), np.eye(3)[batch]


@pytest.mark.parametrize("adjusted", [False, True])
def test_partial(batches, adjusted):
    X, time, event, batch, design = batches
    labels = np.digitize(time, [2, 5])
    for outcome, targets in [
        ((time,), [(rankdata(time), 1)]),
        ((time, event), [(expected_rank(time, event), 1)]),
        (
            (labels.astype(str),),
            [(1.0 * (labels == k), np.mean(labels != k) / 2) for k in range(3)],
        ),
    ]:
        result = ss.screen(X, *outcome, method="partial", adjust=batch if adjusted else None)
        expected = [partial(x, targets, design if adjusted else np.ones(80)) for x in X.T]
        np.testing.assert_allclose(result.scores, expected, atol=1e-10)


def test_adjusted_sis_is_the_partial_correlation_on_the_samples_present(batches):
    X, y, _, batch, design = batches
    X[np.random.default_rng(1).random(X.shape) < 0.03] = np.nan
    X[batch == "1", 0] = np.nan
    expected = [
        abs(np.corrcoef(left(x[ok], design[ok]), left(y[ok], design[ok]))[0, 1])
        for x, ok in zip(X.T, ~np.isnan(X.T), strict=True)
    ]
    result = ss.screen(X, y, method="sis", adjust=batch, missing="pairwise")
    np.testing.assert_allclose(result.scores, expected, atol=1e-10)


def test_adjusted_cox_uses_the_martingale_residuals_of_the_covariates(batches):
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    from sksurv.util import Surv

    X, time, event, batch, design = batches
    time = time + np.arange(80) / 1000
    model = CoxPHSurvivalAnalysis().fit(design[:, 1:], Surv.from_arrays(event, time))
    curves = model.predict_cumulative_hazard_function(design[:, 1:])
    hazard = np.array([curve(t) for curve, t in zip(curves, time, strict=True)])
    own = left(X, design)
    expected = ((event - hazard) @ own) ** 2 / (hazard @ own**2)
    scores = ss.screen(X, time, event, method="cox", adjust=batch).scores
    np.testing.assert_allclose(scores, expected, rtol=0.01, atol=0.005)  # ours has a small ridge
