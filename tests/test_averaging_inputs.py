"""What every predictor owes its caller, on awkward and on unusable input."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from surescreen.averaging.api import fit, fit_many
from surescreen.averaging.catalog import PREDICTORS

every_method = pytest.mark.parametrize("method", PREDICTORS)


def sample(n=60, p=40):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, 5 + 2 * X[:, 0] + rng.normal(size=n) / 2


def frame():
    X, y = sample(p=3)
    index = [f"s{i}" for i in range(len(y))]
    return pd.DataFrame(X, index, ["a", "b", "c"]), pd.Series(y, index)


@every_method
def test_predictions_do_not_depend_on_units_or_offsets(method):
    X, y = sample()
    X = np.round(X * 1024) / 1024  # so that adding the offsets loses nothing
    units = np.resize([1e-200, -1e-12, 3.0, 1e200], X.shape[1])
    expected = fit(X, y, method=method)
    moved = (X + 100) * units
    model = fit(moved, 1e6 * y - 7, method=method)
    assert_allclose(model.predict(moved), 1e6 * expected.predict(X) - 7, rtol=1e-8)
    assert_allclose(fit(X + 1e9, y, method=method).coef, expected.coef, atol=1e-9)


@every_method
def test_constant_columns_get_zero_and_do_not_count(method):
    X, y = sample()
    expected = fit(X, y, method=method)
    model = fit(np.insert(X, [0, 7], [1.2, 0.0], axis=1), y, method=method)
    assert_array_equal(model.coef, np.insert(expected.coef, [0, 7], 0))
    assert model.intercept == expected.intercept


@every_method
def test_with_nothing_to_learn_the_prediction_is_the_mean(method):
    X, y = sample()
    assert_allclose(fit(np.full_like(X, 1.2), y, method=method).predict(X), y.mean())
    assert_array_equal(fit(X, np.full_like(y, 0.1), method=method).predict(X), 0.1)


@every_method
def test_copies_of_a_column_share_its_effect(method):
    X, y = sample()
    coef = fit(np.c_[X[:, 0], -X[:, 0], X], y, method=method).coef
    assert coef[0] - coef[1] + coef[2] == pytest.approx(fit(X, y, method=method).coef[0], abs=0.1)
    assert np.abs(coef).max() < 2.2


@every_method
@pytest.mark.parametrize("p", [1, 40])
def test_a_perfect_fit(method, p):
    X, _ = sample(p=p)
    model = fit(X, 3 - 2 * X[:, 0], method=method)
    assert_allclose([model.intercept, *model.coef], [3, -2] + [0] * (p - 1), atol=2e-3)


def test_sma_stops_at_an_exact_fit():
    X, _ = sample()
    assert fit(X, 3 - 2 * X[:, 0], tolerance=0).steps == 1


@every_method
@pytest.mark.parametrize("p", [1, 6])
def test_a_hundred_thousand_samples(method, p):
    model = fit(*sample(100_000, p), method=method)
    assert_allclose([model.intercept, *model.coef], [5, 2] + [0] * (p - 1), atol=0.01)


@every_method
@pytest.mark.parametrize("n", [3, 4, 8])
@pytest.mark.parametrize("intercept", [True, False])
def test_very_few_samples_fit_no_worse_than_a_constant(method, n, intercept):
    X, y = sample(n)
    residual = y - fit(X, y, method=method, intercept=intercept).predict(X)
    assert np.sum(residual**2) <= np.sum((y - intercept * y.mean()) ** 2) * (1 + 1e-12)


def test_type_and_layout_do_not_matter_and_inputs_are_left_alone():
    X, y = sample()
    X = np.round(20 * X + 100)
    X.flags.writeable = y.flags.writeable = False
    for same in (X.astype(np.uint8), np.asfortranarray(X), X.tolist()):
        assert_array_equal(fit(same, y).coef, fit(X, y).coef)


def test_fitting_together_equals_fitting_alone():
    X, y = sample()
    together = fit_many(X, y, {name.upper(): (name, {}) for name in PREDICTORS}, seed=3)
    for name in PREDICTORS:
        alone = fit(X, y, method=name, seed=np.random.default_rng(3))
        assert_array_equal(together[name.upper()].coef, alone.coef)
    assert (fit(X, y, method="fb", seed=4).coef != together["FB"].coef).any()


def test_pandas_input_is_matched_by_sample_and_column_name():
    X, y = frame()
    expected = fit(X.to_numpy(), y.to_numpy()).predict(X)
    model = fit(X, y[::-1])
    assert_allclose(model.predict(X[["c", "a", "b"]].assign(note="text")), expected)
    with pytest.raises(ValueError, match="no column 'b'"):
        model.predict(X[["a", "c"]])
    with pytest.raises(ValueError, match="2 features, but the fit has 3"):
        model.predict(np.ones((4, 2)))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("intercept", [True, False])
def test_a_value_that_is_not_finite_is_named(bad, intercept):
    X, y = frame()
    model = fit(X, y)
    with pytest.raises(ValueError, match=r"y is missing or infinite for sample 's2'"):
        fit(X, y.mask(y.index == "s2", bad), intercept=intercept)
    X.loc["s4", "b"] = bad
    with pytest.raises(ValueError, match=r"column 'b' .* sample 's4'"):
        fit(X, y, intercept=intercept)
    with pytest.raises(ValueError, match=r"column 'b' .* sample 's4'"):
        model.predict(X)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "lasso"}, "method must be one of 'sma'"),
        ({"steps": 3}, "no option 'steps'; it takes 'max_steps'"),
        ({"method": "sis", "path": True}, "no option 'path'; it takes none"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"max_steps": 2.5}, "max_steps must be"),
        ({"tolerance": np.nan}, "tolerance must be"),
        ({"method": "bstg", "rate": 2}, "rate must be"),
        ({"method": "fb", "pool": 0}, "pool must be"),
        ({"intercept": "no"}, "intercept must be"),
        ({"seed": -1}, "seed must be"),
        ({"y": [1, 2]}, "one value for each of the 60 samples"),
        ({"X": [[1], [2]], "y": [1, 2]}, "at least 3 samples"),
    ],
)
def test_an_unusable_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit(**dict(zip("Xy", sample(), strict=True)) | arguments)


def test_a_fit_loads_only_its_own_method_and_no_heavy_library():
    code = f"""
import sys, numpy as np
from surescreen.averaging.api import fit
fit(np.eye(9), np.arange(9))
assert "surescreen.averaging.subsets" not in sys.modules
for method in {list(PREDICTORS)}:
    fit(np.eye(9), np.arange(9), method=method)
assert not {{"sklearn", "pandas", "scipy.stats"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
