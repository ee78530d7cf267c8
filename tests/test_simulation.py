"""Designs give the data that they describe, and summaries the right errors and verdicts."""

import shutil

import numpy as np
import pytest
from projects import TINY
from studies import build

from surescreen.screening import concordance
from surescreen.study import monte_carlo
from surescreen.study.calibration import active_columns, solve_censoring_scale
from surescreen.study.design import Design
from surescreen.study.published import Note, Printed, verdict
from surescreen.study.simulate import draw, generator


@pytest.mark.usefixtures("in_tmp_path")
def test_ties_do_not_favour_the_first_columns():
    rare = {"law": "genotypes", "frequency": 0.01}
    keys = {"covariates": rare, "response": "u + e > 0", "permuted": True, "size": 30, "p": 300}
    methods = {"SIS": {"method": "sis"}}
    study = TINY | {"methods": methods, "scenarios": {"one": keys}}
    summary = build(study, replicates=1500, block_size=1500)
    cell = next(cell for cell in summary.cells if cell.metric == "Ps1")
    assert cell.value == pytest.approx(0.1, abs=0.025)


def test_autoregressive_covariates_and_the_response():
    law = {"law": "ar", "rho": 0.5}
    design = Design(n=100_000, p=5, covariates=law, coefficients={2: 3}, response="u + x4**2 + e")
    sample = draw(design, generator(0))
    lags = np.abs(np.subtract.outer(range(5), range(5)))
    np.testing.assert_allclose(np.cov(sample.X.T), 0.5**lags, atol=0.015)
    error = sample.y - 3 * sample.X[:, 1] - sample.X[:, 3] ** 2
    np.testing.assert_allclose([error.mean(), error.std()], [0, 1], atol=0.01)


def test_active_columns_are_those_that_move_the_response():
    design = Design(coefficients={1: 2, 2: 0, 9: 1}, response="b1*x1 + b2*x2 + b3*x3 + x5**2 + e")
    assert active_columns(design) == [1, 5]
    assert active_columns(Design(response="x1 + (x2 > 40) + e")) == [1, 2]


@pytest.mark.parametrize("rate", [0.02, 0.7])
def test_censoring_reaches_its_target(rate):
    censoring = {"time": "c * exp(x2)", "rate": rate}
    design = Design(n=100_000, p=3, response="exp(x1 + e)", censoring=censoring)
    sample = draw(design, generator(1), solve_censoring_scale(design, generator(2)))
    assert 1 - sample.event.mean() == pytest.approx(rate, abs=0.005)


@pytest.mark.parametrize("statistic", ["proportion", "mean", "sd", "median", "rsd"])
def test_standard_errors_match_the_spread_of_independent_runs(statistic):
    rng = np.random.default_rng(3)
    runs = rng.exponential(50, (2000, 300))
    runs = 1.0 * (runs < 20) if statistic == "proportion" else runs
    errors = [monte_carlo.standard_error(statistic, run, 300, rng) for run in runs[:40]]
    assert np.mean(errors) == pytest.approx(monte_carlo.estimate(statistic, runs).std(), rel=0.12)


def test_tolerance_of_a_proportion():
    values = np.repeat([1.0, 0.0], [160, 40])
    pooled = (160 + 0.7 * 500) / 700
    expected = 3 * np.sqrt(pooled * (1 - pooled) * (1 / 200 + 1 / 500)) + 0.005
    assert monte_carlo.tolerance("proportion", values, 0.7, 500, 2, None) == pytest.approx(expected)


def test_verdicts():
    sound = Printed("0.50", 2, 100, (Note("relabelled", False, ""),))
    defective = Printed("0.50", 2, 100, (Note("impossible", True, ""),))
    assert [verdict(v, sound, 0.1) for v in (0.6, 0.61, None)] == ["agrees", "differs", "differs"]
    assert [verdict(v, defective, 0.1) for v in (0.6, 0.61)] == ["agrees", "erratum"]


@pytest.mark.usefixtures("in_tmp_path")
def test_a_failure_is_counted_and_spoils_no_other_method(monkeypatch, tmp_path):
    together = {name: method | {"set": "all"} for name, method in TINY["methods"].items()}
    study = TINY | {"methods": together}
    sound = build(study)
    working = concordance.rrcs

    def fragile(block, procedure):
        if block.values[5, 0] > 0:
            raise ZeroDivisionError("on purpose")
        return working(block, procedure)

    monkeypatch.setattr(concordance, "rrcs", fragile)
    shutil.rmtree("results")
    summary = build(study, "fragile")
    failed = {failure.scenario: len(failure.replicates) for failure in summary.failures}
    assert {failure.first_error for failure in summary.failures} == {
        "ZeroDivisionError: on purpose"
    }
    for cell, expected in zip(summary.cells, sound.cells, strict=True):
        if cell.method == "SIS":
            assert cell == expected
        else:
            assert 0 < cell.failed == failed[cell.scenario] == 20 - cell.replicates < 20
    assert "on purpose" in (tmp_path / "reports/fragile.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("in_tmp_path")
def test_a_method_that_always_fails_has_no_value():
    summary = build(TINY | {"scenarios": {"huge": {"response": "exp(10000 * u**2) + e"}}})
    assert {(cell.value, cell.failed) for cell in summary.cells} == {(None, 20)}


@pytest.mark.usefixtures("in_tmp_path")
def test_a_censored_study_runs():
    scenario = {"n": 100, "response": "exp(3*u + e)", "censoring": {"rate": 0.4}}
    summary = build(TINY | {"methods": {"R": {"method": "rcdcs"}}, "scenarios": {"one": scenario}})
    assert summary.censored["one"] == pytest.approx(0.4, abs=0.04)
    assert next(cell.value for cell in summary.cells if cell.metric == "Pa") >= 0.9
