"""The laws of the covariates, targets for R², and the samples that predictions are judged on."""

import weakref

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from surescreen.study import formula
from surescreen.study.design import Design, merge_designs
from surescreen.study.design_file import solve
from surescreen.study.held_out import HeldOut
from surescreen.study.simulate import dense, generator

LAGS = np.abs(np.subtract.outer(range(6), range(6)))
HUB = np.where(np.add.outer(*[np.arange(6) == 2] * 2), 0.7, 0.49)
PROXIES = np.block(
    [[np.zeros((2, 2)), np.full((2, 4), 8**-0.5)], [np.full((4, 2), 8**-0.5), np.full((4, 4), 0.5)]]
)
GAUSSIAN = {
    "independent": ({}, np.eye(6)),
    "ar": ({"rho": -0.6}, (-0.6) ** LAGS),
    "compound": ({"rho": 0.3}, np.where(LAGS, 0.3, 1)),
    "blocks": (
        {"rho": 0.4, "size": 4},
        np.where(LAGS, 0.4 * np.equal.outer(*[np.arange(6) // 4] * 2), 1),
    ),
    "hub": ({"rho": 0.49, "column": 3}, np.where(LAGS, HUB, 1)),
    "proxies": ({"count": 2}, PROXIES + np.diag([1, 1, 0.25, 0.25, 0.25, 0.25])),
}


def scenario(**keys):
    return solve("name", 0, merge_designs([Design(**{"n": 100_000, "p": 6} | keys)]))


@pytest.mark.parametrize("name", GAUSSIAN)
def test_a_gaussian_law_and_its_loadings_have_the_stated_covariance(name):
    keys, covariance = GAUSSIAN[name]
    law = Design(covariates={"law": name, **keys}).covariates
    np.testing.assert_allclose(np.cov(law.draw(100_000, 6, generator(0))), covariance, atol=0.02)
    loadings = np.array([law.loadings(b) for b in np.eye(6)])
    np.testing.assert_allclose(loadings @ loadings.T, covariance, atol=1e-12)


@pytest.mark.parametrize(
    "law", [{"law": "independent", "distribution": "t3"}, {"law": "ar", "rho": 0.5, "df": 3}]
)
def test_heavy_tails(law):
    X = scenario(covariates=law, response="x1").replicate(1).X
    assert stats.kstest(X[:, 4], stats.t(3).cdf).statistic < 0.006


def test_genotypes_are_binomial_and_linked():
    law = {"law": "genotypes", "frequency": 0.2, "rho": 0.8}
    X = scenario(covariates=law, response="x1").replicate(1).X
    shares = np.bincount(X[:, 3].astype(int)) / len(X)
    np.testing.assert_allclose(shares, [0.64, 0.32, 0.04], atol=0.005)
    assert 0.5 < np.corrcoef(X.T)[2, 3] < 0.8


def test_real_rows_are_drawn_without_replacement_and_the_rest_held_out(tmp_path):
    values = np.random.default_rng(0).normal(5, 3, (30, 8))
    pd.DataFrame(values).add_prefix("g").assign(flat=1).to_csv(tmp_path / "m.csv", index=False)
    law = {"law": "real", "file": str(tmp_path / "m.csv")}
    sample = scenario(n=20, p=8, covariates=law, coefficients={1: 1}).replicate(1)
    drawn = np.sort(np.vstack([sample.X, sample.spare.T]), axis=None)
    np.testing.assert_allclose(drawn, np.sort(stats.zscore(values), axis=None))
    with pytest.raises(ValueError, match="p is 9, but the matrix has 8"):
        scenario(n=20, p=9, covariates=law, coefficients={1: 1}).replicate(1)


@pytest.mark.parametrize(
    ("keys", "signal"),
    [
        (
            {"covariates": {"law": "ar", "rho": 0.5}, "effects": {"count": 3, "value": "s + z"}},
            None,
        ),
        ({"covariates": {"law": "genotypes"}, "coefficients": {2: 3}, "error": "t5"}, None),
        ({"covariates": {"law": "genotypes"}, "effects": {"count": 6, "value": "s"}}, None),
        ({"coefficients": {2: 3}, "error": "laplace"}, None),
        ({"response": "x1 * (2 + e)"}, lambda X: 2 * X[:, 0]),
        ({"response": "x1**2 + e"}, lambda X: X[:, 0] ** 2),
    ],
)
def test_r2_reaches_its_target(keys, signal):
    sample = scenario(r2=0.3, **keys).replicate(1)
    explained = signal(sample.X) if signal else sample.X @ dense(sample.coefficients, 6)
    assert explained.var() / sample.y.var() == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"response": "exp(3*x1 + e)", "r2": 0.5}, "tails may be too heavy"),
        (
            {"response": "ceil(exp(x1))", "censoring": {"time": "1", "rate": 0.35}},
            "tied times allow",
        ),
    ],
)
def test_a_target_that_cannot_be_met_is_refused(keys, message):
    with pytest.raises(ValueError, match=message):
        scenario(**keys)


def test_effects_follow_their_formula():
    fixed = scenario(n=10, effects={"count": 3, "every": 2, "value": "n * (-1)**j"})
    assert fixed.replicate(1).coefficients == {1: -10, 3: 10, 5: -10}
    assert fixed.active == [1, 3, 5]
    random = scenario(n=10, effects={"count": 3, "value": "z"})
    assert random.replicate(1).coefficients != random.replicate(2).coefficients


def test_permuting_keeps_each_time_with_its_status():
    keys = {"n": 500, "response": "exp(x1)", "censoring": {"rate": 0.5}}
    plain, permuted = (scenario(**keys, permuted=flag).replicate(1) for flag in (False, True))
    assert set(zip(plain.y, plain.event, strict=True)) == set(
        zip(permuted.y, permuted.event, strict=True)
    )
    assert abs(stats.spearmanr(permuted.X[:, 0], permuted.y).statistic) < 0.15


@pytest.mark.parametrize("response", ["u + e", "1 + tanh(u) + e / 3"])
def test_drawing_only_the_prediction_gives_the_r2_of_whole_rows(response):
    law, coefficients = {"law": "hub", "rho": 0.5, "column": 2}, {1: 1, 2: -2}
    solved = scenario(
        n=10, covariates=law, coefficients=coefficients, response=response, test_size=10**6
    )
    test = HeldOut(solved.design, solved.replicate(1), generator(1))
    fitted = np.array([0.3, -0.7, 0.2, 0, 0, -0.3])
    whole = test.of_function(lambda X: X @ fitted + 0.8)
    assert test.of_coefficients(fitted, 0.8) == pytest.approx(whole, abs=0.4)


def test_a_formula_keeps_none_of_its_values_alive():
    # A value may be a view of a replicate's whole matrix, and jobs seldom collect cycles.
    column = np.ones(3)
    watched = weakref.ref(column)
    formula.evaluate("2 * x1", {"x1": column})
    del column
    assert watched() is None
