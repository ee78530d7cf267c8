"""Mistakes in a study are found before any job, and the built-in studies fit the papers."""

import itertools

import pytest
from projects import ROOT, TINY
from studies import plan

from surescreen.study import formula
from surescreen.study.design_file import solve
from surescreen.study.layout import lay_out
from surescreen.study.published import Published
from surescreen.study.scenarios import ConfigError, expand
from surescreen.workflow.settings import load


def design(**keys):
    return {"design": TINY["design"] | keys}


def group(**keys):
    return {"scenarios": {"main": keys}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"titel": ""}, "studies.mine.titel: unknown key"),
        ({"methods": {"A": {"method": "nope"}}}, "methods.A: method 'nope' is unknown"),
        ({"methods": {"A": {"method": "rcdcs"}}}, "methods.A: .* not for continuous"),
        (design(covariates={"law": "ar", "rho": 1.2}), "design.covariates.ar.rho: .* less than 1"),
        (design(censoring={"rate": 1}), "censoring.rate: .* less than 1"),
        (design(parameters={"e": 1}), "parameter 'e' would hide"),
        (design(n=10**5, p=10**5), "n \\* p must be at most"),
        (group(response="x61 + e"), "scenarios.main: column x61 is used, but p is 60"),
        (group(response="x1 + z"), "uses 'z', not defined"),
        (group(response="e"), "depends on no covariate"),
        (group(response="__import__('os').getcwd()"), "may hold only numbers"),
        (group(grid={"model": "lien"}), "model has no level 'lien'"),
        (group(grid={"modle": "line"}), "'modle' is not among the study's factors"),
        (group(grid={"r": [0.5, 2]}, covariates={"law": "ar", "rho": "r"}), "main r=2.covariates"),
        (group(methods=["SIZ"]), "'SIZ' is not among the study's methods"),
        ({"tables": {"1": {}}}, "tables.1: cells would overlap: put 'model'"),
        ({"tables": {"1": {"blocks": ["model"], "metrics": ["Ps2"]}}}, "no scenario has Ps2"),
        (design(covariates={"law": "compound", "rho": -0.5}), "compound.rho: .* greater than or"),
        (design(error="t"), "design.error: unknown distribution 't'"),
        (design(r2=0.5, error="cauchy"), "r2: .* finite variance"),
        (design(effects={"count": 61}), "column x61 is used"),
        (design(covariates={"law": "real", "file": "absent.csv"}), "no file 'absent.csv'"),
        (group(censoring={"rate": 0.5}), "censoring.rate needs positive"),
        (group(task="prediction"), "methods.RRCS: method 'rrcs' is no predictor"),
        ({"methods": {"A": {"function": "absent.py:f"}}}, "methods.A: function: there is no file"),
        ({"methods": {"A": {"function": "json:f"}}}, "methods.A: function: json has no function"),
        ({"methods": {"A": {"method": "sis", "options": {"k": 1}}}}, "options apply only"),
        ({"extends": "yong"}, "studies.mine.extends: no study 'yong'"),
        ({"only": {"n": 7}}, "only: no scenario matches"),
        ({"cohorts": {"a": {}}}, "cohorts.a: give either survset or matrix"),
        ({"claims": [{"text": "", "holds": "a > 0", "values": {}}]}, "claims.0: .* uses 'a'"),
        (group(grid={"N": [50, 100]}), "no formula uses 'N'"),
        (group(response="log(u + e)"), "undefined for some samples"),
        (design(effects={"count": 8, "value": "s > 0"}), "must not be random"),
        (design(coefficients={1: "exp"}), "uses the function exp as a number"),
        ({"tables": {"1": {"where": {"nn": 50}}}}, "tables.1: where: 'nn' is in no grid"),
        (
            group(task="prediction") | {"methods": {"A": {"method": "sma", "options": {"z": 3}}}},
            "methods.A: options: .* has no parameter 'z'",
        ),
        (
            {
                "claims": [
                    {"text": "", "holds": "a", "values": {"a": {"metric": "PA", "methods": "SIS"}}}
                ]
            },
            "claims.0.values.a: unknown metric 'PA'",
        ),
        ({"published": "absent.csv"}, "published: there is no file"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(change, message):
    with pytest.raises(ConfigError, match=f"^my.yaml.*{message}"):
        plan({"mine": TINY | change})


@pytest.mark.parametrize(
    "text",
    ["x1.real", "x1[0]", "'a' * 9", "(lambda: 1)()", "exp(x1, x1)", "[1]", "x1 +", "open(1)"],
)
def test_formulas_are_only_arithmetic(text):
    with pytest.raises(ValueError, match="formula"):
        formula.evaluate(text, {"x1": 1.0})


def test_a_tower_of_powers_overflows_instead_of_hanging():
    assert formula.evaluate("9**9**9**9", {}) == float("inf")


def test_key_order_and_spelling_of_numbers_change_no_key():
    def summary(grid):
        return plan({"mine": TINY | group(grid=grid)}).studies["mine"].summary

    assert summary({"p": ["1e2"], "model": "line"}) == summary({"model": ["line"], "p": 100})


def test_a_users_file_runs_its_own_studies():
    assert plan({"mine": TINY}).wanted == ["mine"]
    assert plan({"mine": TINY}, run=["dlbcl"]).wanted == ["dlbcl"]


def test_every_built_in_target_for_r2_can_be_met():
    for study in load(ROOT / "config", {}).settings.studies.values():
        for scenario in expand(study):
            if scenario.design.r2:
                assert solve(scenario.name, 1, scenario.design).error_scale > 0


@pytest.mark.parametrize(("name", "count"), [("zhong2016", 1338), ("yang", 5776), ("lan2018", 234)])
def test_the_tables_hold_every_published_cell_once(name, count):
    study = load(ROOT / "config", {}).settings.studies[name]
    folder = ROOT / "config/published"
    published = Published(folder / study.published, folder / "notes.csv")
    found = [
        published.find(scenario.levels | {"table": table, "method": method, "metric": metric})
        for table, layout in lay_out(study, expand(study)).items()
        for scenario in layout.scenarios
        for method, metric in itertools.product(layout.order["method"], layout.order["metric"])
        if method in scenario.methods and metric in scenario.metrics + scenario.other_metrics
        if table not in ("S1", "S2") and (method, metric) != ("SMA", "WP")
    ]
    assert None not in found
    assert len(found) == len(set(map(id, found))) == len(published) == count
    assert all(note.text != note.code for printed in found for note in printed.notes)
