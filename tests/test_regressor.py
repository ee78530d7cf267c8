"""The scikit-learn face of the predictors."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from surescreen import SMARegressor
from surescreen.averaging.api import fit


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(80, 120))).add_prefix("g")
    return X, 1 + 2 * X.g3 - 2 * X.g7 + rng.normal(size=80)


@parametrize_with_checks([SMARegressor(), SMARegressor("gibbs")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_reports_the_librarys_fit(data):
    X, y = data
    model = SMARegressor(fit_intercept=False, max_steps=7, tolerance=0).fit(X, y[::-1])
    expected = fit(X, y, intercept=False, max_steps=7, tolerance=0)
    assert (model.n_steps_, model.intercept_) == (7, 0)
    assert_array_equal(model.coef_, expected.coef)
    assert_array_equal(model.feature_importances_, expected.importances)
    assert_allclose(model.predict(X), X @ expected.coef)
    assert list(model.feature_names_in_) == list(X.columns)


def test_a_grid_search_over_a_pipeline_finds_that_one_step_is_too_few(data):
    pipeline = make_pipeline(StandardScaler(), SMARegressor())
    search = GridSearchCV(pipeline, {"smaregressor__max_steps": [1, 20]}).fit(*data)
    assert search.best_params_ == {"smaregressor__max_steps": 20}
    assert search.best_score_ > 0.75


@pytest.mark.parametrize("method", ["sma", "gibbs"])
def test_importances_select_the_active_features(data, method):
    selector = SelectFromModel(
        SMARegressor(method), max_features=2, importance_getter="feature_importances_"
    )
    assert list(selector.fit(*data).get_feature_names_out()) == ["g3", "g7"]


def test_a_method_ignores_the_options_of_others_and_may_lack_importances(data):
    model = SMARegressor("fr", max_steps=1).fit(*data)
    assert list(np.flatnonzero(model.coef_)) == [3, 7]
    assert not hasattr(model, "feature_importances_")


def test_random_state_decides_the_draws(data):
    def coef(state):
        return SMARegressor("gibbs", sweeps=50, random_state=state).fit(*data).coef_

    assert_array_equal(coef(np.random.RandomState(1)), coef(np.random.RandomState(1)))
    assert (coef(1) != coef(2)).any()
    assert (coef(None) != coef(None)).any()


def test_a_missing_value_is_named(data):
    X, y = data
    X.loc[5, "g2"] = np.nan
    with pytest.raises(ValueError, match=r"column 'g2' .* sample 5"):
        SMARegressor().fit(X, y)


def test_score_joins_by_index_as_fit_does(data):
    X, y = data
    model, weights = SMARegressor().fit(X, y), y.abs()
    assert model.score(X, y[::-1], weights[::-1]) == model.score(X, y, weights) > 0.8


def test_numbered_columns_in_another_order_are_refused(data):
    X = data[0].set_axis(range(100, 220), axis=1)
    model = SMARegressor().fit(X, data[1])
    assert_allclose(model.predict(X), model.predict(X.to_numpy()))
    with pytest.raises(ValueError, match="219 in place of 100"):
        model.predict(X.iloc[:, ::-1])


def test_a_masked_value_is_missing(data):
    X, y = (each.to_numpy() for each in data)
    for masked in [(np.ma.masked_greater(X, 3), y), (X, np.ma.masked_greater(y, 3))]:
        with pytest.raises(ValueError, match="NaN"):
            SMARegressor().fit(*masked)
