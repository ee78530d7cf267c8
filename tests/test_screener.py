"""`Screener` as scikit-learn and scikit-survival use it."""

import inspect

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import surescreen as ss


@pytest.fixture
def X():
    values = np.random.default_rng(0).normal(size=(100, 30))
    return pd.DataFrame(values).add_prefix("g").rename(index="s{}".format)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", [{}, {"missing": "pairwise", "size": 1}])
def test_passes_check_estimator(options):
    check_estimator(ss.Screener(**options))


def test_takes_every_option_of_screen_with_its_default():
    parameters = list(inspect.signature(ss.screen).parameters.values())[3:]
    assert ss.Screener().get_params() == {each.name: each.default for each in parameters}


def test_keeps_feature_names_and_joins_by_id(X):
    y = (X["g20"] + X["g3"])[::-1]
    screener = ss.Screener(size=2).set_output(transform="pandas")
    pd.testing.assert_frame_equal(screener.fit_transform(X, y), X[["g3", "g20"]])
    np.testing.assert_array_equal(screener.scores_, ss.screen(X, y).scores)


def test_survival_outcomes_in_a_pipeline(X):
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    from sksurv.util import Surv

    time, event = np.exp(X["g4"] + X["g5"] / 2), X["g6"] < 0.5
    expected, y = ss.screen(X, time, event).scores, Surv.from_arrays(event, time)
    for outcome in (y, pd.DataFrame({"time": time, "status": event + 1})[::-1]):
        fitted = make_pipeline(ss.Screener(), "passthrough").fit(X, outcome)
        np.testing.assert_array_equal(fitted[0].scores_, expected)
    model = make_pipeline(ss.Screener(size=1), CoxPHSurvivalAnalysis())
    assert cross_validate(model, X, y, cv=3)["test_score"].min() > 0.75


def test_covariates_follow_the_folds(X):
    y = 3 * X["g0"] + X["g9"] + X["g10"] / 4
    X["g1"] = X["g0"] + X["g1"] / 10
    for data, adjust, kept in [
        (X, X[["g0"]], [9]),
        (X, "g0", [0, 9]),
        (X.to_numpy(), [0], [0, 9]),
    ]:
        model = make_pipeline(ss.Screener(size=1, adjust=adjust), LinearRegression())
        for fitted in cross_validate(model, data, y, cv=3, return_estimator=True)["estimator"]:
            assert fitted[0].get_support(indices=True).tolist() == kept
    assert ss.Screener(size=1).fit(X, y, adjust=X["g0"].to_numpy()).result_.selected == [9]


def test_covariates_that_cannot_follow_the_folds_are_refused(X):
    y = X["g1"].to_numpy()
    for data, adjust in [(X, y), (X.to_numpy(), X["g0"]), (X, np.arange(100) % 2)]:
        with pytest.raises(ValueError, match="cannot follow the rows"):
            ss.Screener(adjust=adjust).fit(data, y)


def test_a_covariate_among_the_columns_may_be_text(X):
    X["site"] = np.where(X["g0"] > 0, "a", "b")
    before, y = X.copy(), 5 * (X["site"] == "a") + X["g9"]
    screener = ss.Screener(size=1, adjust="site").set_output(transform="pandas")
    pd.testing.assert_frame_equal(screener.fit_transform(X, y), before[["g9", "site"]])
    pd.testing.assert_frame_equal(X, before)


def test_numbered_columns_in_another_order_are_refused(X):
    X = X.set_axis(range(100, 130), axis=1)
    screener = ss.Screener(size=1).fit(X, X[103])
    np.testing.assert_array_equal(screener.transform(X), X[[103]])
    with pytest.raises(ValueError, match="129 in place of 100"):
        screener.transform(X.iloc[:, ::-1])


def test_a_masked_value_is_missing(X):
    masked, y = np.ma.masked_greater(X.to_numpy(), 1), X["g1"].to_numpy()
    expected = ss.screen(masked, y, missing="pairwise").scores
    np.testing.assert_array_equal(ss.Screener(missing="pairwise").fit(masked, y).scores_, expected)


def test_a_blank_name_matches_itself(X):
    X = X.set_axis([np.nan, *range(1, 30)], axis=1)
    assert ss.Screener(size=1).fit_transform(X, X[3]).shape == (100, 1)
