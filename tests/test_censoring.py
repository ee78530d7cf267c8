"""The estimators of G(t | X), against plain versions and a known truth."""

import numpy as np
import pandas as pd
import plain
import pytest
from lifelines import CoxPHFitter
from test_censored_scores import cdc, weights

import surescreen as ss
from surescreen.censoring.conditional import beran_censoring, cox_censoring, inverse_regression
from surescreen.censoring.kaplan_meier import kaplan_meier


def censored_by_the_first_column(n, p):
    """Rows by ascending time; the censoring hazard is exp(x1) / 2."""
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, p))
    survival, censoring = rng.exponential(np.exp([0.5 * X[:, 1], np.log(2) - X[:, 0]]))
    order = np.argsort(np.minimum(survival, censoring))
    return X[order], np.minimum(survival, censoring)[order], (survival <= censoring)[order]


def test_sliced_weights_come_from_each_category_or_third():
    X, time, event = censored_by_the_first_column(90, 2)
    X[:, 1] = X[:, 1] > 0
    expected = []
    for x, strata in zip(X.T, (np.argsort(np.argsort(X[:, 0])) // 30, X[:, 1]), strict=True):
        w = np.zeros(90)
        for members in (strata == label for label in np.unique(strata)):
            w[members] = weights(time[members], event[members], before=True)
        expected.append(cdc(x, time, event, False, np.minimum(w, 20)))
    scores = ss.screen(X, time, event, method="cdc", censoring="km-sliced").scores
    np.testing.assert_allclose(scores, expected, atol=1e-9)


def test_the_cox_curves_are_those_of_lifelines():
    X, time, event = censored_by_the_first_column(80, 2)
    frame = pd.DataFrame(X, columns=["a", "b"]).assign(time=time, censored=~event)
    model = CoxPHFitter().fit(frame, "time", "censored")
    expected = np.diag(model.predict_survival_function(frame, time))
    np.testing.assert_allclose(cox_censoring(X.T.copy(), time, event).at, expected, atol=1e-4)


def test_beran_is_a_kernel_weighted_kaplan_meier_curve():
    X, time, event = censored_by_the_first_column(300, 2)
    gaps = plain.distances(plain.standardised(X[:, 0])) * 300**0.2
    expected = [
        plain.kaplan_meier(time, ~event, [time[i]], True, np.exp(-(gaps[i] ** 2) / 2))[0]
        for i in range(0, 300, 10)
    ]
    curve = beran_censoring(X.T[:1].copy(), time, event)
    np.testing.assert_allclose(curve.before[::10], expected, atol=1e-12)


def test_inverse_regression_finds_the_columns_that_matter():
    X, time, event = censored_by_the_first_column(3000, 5)
    loadings = inverse_regression(X.T.copy(), time, event) @ X / 3000
    assert ((loadings[:, :2] ** 2).sum(axis=1) > 0.95).all()


@pytest.mark.parametrize("estimator", [cox_censoring, beran_censoring])
def test_a_conditional_estimate_is_nearer_the_truth_than_one_curve(estimator):
    X, time, event = censored_by_the_first_column(2000, 2)
    truth = np.exp(-time * np.exp(X[:, 0]) / 2)
    pooled = kaplan_meier(time[None], ~event[None]).at[0]
    error = np.abs(estimator(X.T.copy(), time, event).at - truth).mean()
    assert error < np.abs(pooled - truth).mean() / 2


@pytest.mark.parametrize("censoring", ["cox", "beran"])
def test_the_covariates_of_censoring_are_found_and_reported(censoring):
    X, time, event = censored_by_the_first_column(300, 500)
    X = pd.DataFrame(X).add_prefix("g")
    found = ss.screen(X, time, event, method="cdc", censoring=censoring)
    named = ss.screen(X, time, event, method="cdc", censoring=censoring, censoring_covariates="g0")
    assert found.censoring == f"censoring is modelled ({censoring}) on 'g0'"
    np.testing.assert_array_equal(found.scores, named.scores)
    assert not np.allclose(found.scores, ss.screen(X, time, event, method="cdc").scores)


def test_a_weight_that_was_cut_is_noted():
    time, x = np.arange(1.0, 61), np.arange(60) % 2
    event = (x == 0) | (time == 60)
    result = ss.screen(x, time, event, method="cdc", censoring="km-sliced")
    assert result.notes == {0: "a censoring weight was cut to 20"}
