"""Users' own studies and methods, the claims, and replaying a replicate."""

import json
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
import yaml
from projects import ROOT, TINY
from studies import build, build_file, make, plan

from surescreen.cli.app import run
from surescreen.study import methods, own
from surescreen.workflow import own_code
from surescreen.workflow.own_code import own_fingerprint
from surescreen.workflow.schema import schema

EXAMPLES = sorted((ROOT / "config/examples").glob("*.yaml"))
CODE = """
import numpy as np
from helper import strength

def pearson(X, y):
    return strength(X, y)

def fragile(X, y):
    X[:] = 0
    if y[0] > 0:
        raise KeyError("on purpose")
    return np.zeros(X.shape[1])

def short(X, y):
    return [1, 2]

def least_squares(X, y, columns):
    b = np.zeros(X.shape[1])
    b[:columns] = np.linalg.lstsq(X[:, :columns], y)[0]
    return b, 0

def as_function(X, y):
    return lambda new: new @ least_squares(X, y, 3)[0]
"""


@pytest.fixture(autouse=True)
def code(in_tmp_path):
    Path("mine.py").write_text(CODE)
    Path("helper.py").write_text(
        "import numpy as np\ndef strength(X, y):\n    return abs(np.corrcoef(y, X.T)[0, 1:])\n"
    )
    own.load.cache_clear()
    own_fingerprint.cache_clear()
    own_code._parameters.cache_clear()


def with_own(*names, **changes):
    added = {name: {"function": f"mine.py:{name}"} for name in names}
    return TINY | {"methods": TINY["methods"] | added} | changes


def blocks(study, **settings):
    own_fingerprint.cache_clear()
    outputs = (job.outputs[0] for job in plan({"mine": study}, **settings).jobs)
    return {path for path in outputs if path.startswith("results/blocks")}


def values(summary, method):
    return [cell.value for cell in summary.cells if cell.method == method]


def test_an_own_method_sees_the_same_data_and_is_compared():
    summary = build(with_own("pearson"))
    assert values(summary, "pearson") == values(summary, "SIS")
    assert [each.scenario for each in summary.comparisons] == [
        "main model=line",
        "main model=curve",
        "",
    ]
    for each in summary.comparisons:
        assert each.value <= each.best_value
        assert each.best != "SIS" or (each.value, each.se) == (each.best_value, 0)
    assert summary.timings["main model=line"]["pearson"].seconds > 0
    assert "Paired differences" in Path("reports/mine.html").read_text(encoding="utf-8")


def test_the_paired_error_is_that_of_the_differences():
    methods = {"SIS": {"method": "sis"}, "RRCS": {"method": "rrcs", "compare": True}}
    summary = build(TINY | {"methods": methods, "scenarios": {"one": {}}}, replicates=200)
    frame = pd.concat(map(pd.read_parquet, Path("results/blocks/one").glob("*.parquet")))
    frame["all"] = 1.0 * (frame[["rank_1", "rank_3"]].max(axis=1) <= frame["size"])
    gaps = frame.pivot(index="replicate", columns="method", values="all").eval("RRCS - SIS")
    (found,) = summary.comparisons
    assert (found.value - found.best_value, found.se) == pytest.approx((gaps.mean(), gaps.sem()))


def test_own_methods_that_fail_are_counted_and_spoil_nothing():
    summary = build(with_own("fragile", "short"))
    assert values(summary, "SIS") == values(build(TINY, "plain"), "SIS")
    errors = {failure.method: failure.first_error for failure in summary.failures}
    assert errors["fragile"] == "KeyError: 'on purpose'"
    assert "a score for each of 60 features" in errors["short"]
    constant = [c for c in summary.cells if (c.method, c.metric) == ("fragile", "S_median")]
    assert all(0 < cell.failed < 20 and cell.value > 10 for cell in constant)


def test_an_edit_reruns_only_the_blocks_of_the_function_that_it_reaches():
    study = with_own("pearson", "fragile")

    def rerun(file, old, new):
        before = blocks(study)
        Path(file).write_text(Path(file).read_text().replace(old, new))
        return sorted(Path(path).name.partition("-")[0] for path in blocks(study) - before)

    assert rerun("mine.py", "X[:] = 0", "X[:] = 0  # A comment") == []
    assert rerun("mine.py", "X[:] = 0", "X[:] = 1") == ["fragile"] * 2
    assert "pearson" in rerun("helper.py", "abs(", "-abs(")
    assert "SIS" not in rerun("mine.py", "import numpy", "import os, numpy")


def test_more_replicates_or_scenarios_add_only_their_own_blocks():
    before = blocks(TINY, replicates=250)
    after = blocks(TINY, replicates=500)
    assert before < after
    assert all("-251-500-" in path for path in after - before)
    more = TINY | {"scenarios": TINY["scenarios"] | {"another": {}}}
    assert {Path(path).parent.name for path in blocks(more, replicates=250) ^ before} == {"another"}


def test_an_extension_reuses_the_papers_blocks_and_joins_its_lists():
    study = {"extends": "yang", "only": {"example": "main1"}}
    assert blocks(study) < blocks(TINY)
    study["methods"] = {"Cox": {"method": "cox"}}
    layouts = plan({"mine": study}).studies["mine"].layouts
    assert list(layouts) == ["1"]
    assert layouts["1"].order["method"][-2:] == ["ISIS_C", "Cox"]


def test_a_changed_design_is_not_judged_against_the_paper():
    only = {"group": "exampleS1", "model": "I", "covariates": "normal"}
    changes = {
        "factors": {"error": {"cauchy": {"error": "t3"}}},
        "methods": {"SIS": {"method": "sirs"}},
    }
    summary = build({"extends": "zhong2016", "only": only, **changes}, replicates=2)
    for cell in summary.cells:
        assert (cell.published is None) == ("cauchy" in cell.scenario or cell.method == "SIS")


def test_methods_in_two_folders_keep_their_own_helpers_and_failures():
    methods = {"fragile": {"function": "one/m.py:fragile"}}
    for folder, sign in (("one", 1), ("two", -1)):
        Path(folder).mkdir()
        Path(folder, "signs.py").write_text(f"SIGN = {sign}")
        Path(folder, "m.py").write_text(
            "from signs import SIGN\ndef score(X, y, event):\n    return SIGN * X[0]\n"
            "def fragile(X, y, event):\n    raise RuntimeError('on purpose')"
        )
        methods[folder] = {"function": f"{folder}/m.py:score"}
    summary = build({"methods": methods, "cohorts": {"a": {"survset": "vdv", "splits": 2}}})
    result = summary.cohorts["a"].result
    assert not set(result.kept["one"].columns) & set(result.kept["two"].columns)
    assert result.errors == {"fragile": "RuntimeError: on purpose"}


def test_an_edit_to_a_package_in_the_working_directory_is_noticed():
    for folder in ("code", "tools"):
        Path(folder).mkdir()
    Path("code/m.py").write_text("import tools.inner\ndef score(X, y): ...")
    Path("tools/inner.py").touch()
    found = set()
    for text in ("A = 1", "A = 2"):
        Path("tools/__init__.py").write_text(text)
        found.add(own_fingerprint.__wrapped__("code/m.py:score"))
    assert len(found) == 2


def test_an_entry_point_names_a_method(monkeypatch, tmp_path):
    Path("plugin-1.dist-info").mkdir()
    Path("plugin-1.dist-info/METADATA").write_text("Name: plugin\nVersion: 1\n")
    Path("plugin-1.dist-info/entry_points.txt").write_text(
        "[surescreen.methods]\nr = helper:strength"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(methods, "_installed", methods._installed.__wrapped__)
    summary = build(TINY | {"methods": TINY["methods"] | {"R": {"method": "r"}}})
    assert values(summary, "R") == values(summary, "SIS")


def test_own_predictors_and_winning_rates():
    methods = {
        "SMA": {"method": "sma"},
        "Oracle": {"function": "mine.py:least_squares", "options": {"columns": 3}},
        "Function": {"function": "mine.py:as_function"},
    }
    scenario = {"task": "prediction", "n": 100, "r2": 0.3}
    summary = build(TINY | {"methods": methods, "reference": "SMA", "scenarios": {"one": scenario}})
    cells = {(cell.method, cell.metric): cell.value for cell in summary.cells}
    assert cells["SMA", "AOR"] < cells["Oracle", "AOR"] == pytest.approx(27.9, abs=1.5)
    assert cells["Function", "AOR"] == pytest.approx(cells["Oracle", "AOR"], abs=0.5)
    assert cells["Oracle", "WP"] < 40
    assert ("SMA", "WP") not in cells


def test_claims_are_decided_by_the_results():
    quantities = {
        "a": {"metric": "Pa", "methods": ["SIS", "RRCS"], "where": {"model": "line"}},
        "b": {"metric": "Ps1", "methods": "SIS", "over_scenarios": "min"},
    }
    claims = [{"text": text, "holds": text, "values": quantities} for text in ("a > 0.1", "b > 1")]
    summary = build(TINY | {"claims": claims})
    page = Path("reports/mine.html").read_text(encoding="utf-8")
    assert page.index("a &gt; 0.1") < page.index(">holds<") < page.index(">does not hold<")
    best = max(c.value for c in summary.cells if c.metric == "Pa" and "line" in c.scenario)
    assert f"a: {best:.3f} ±" in page


def test_replay_gives_the_stored_replicate_and_the_traceback(capsys):
    study = with_own("fragile")
    failure = build(study).failures[0]
    Path("my.yaml").write_text(yaml.safe_dump({"studies": {"mine": study}}))
    number = failure.replicates[0]
    command = ["replay", "mine", failure.scenario, str(number), "--configfile", "my.yaml"]
    assert run([*command, "--out", "again"]) == 1
    assert 'raise KeyError("on purpose")' in capsys.readouterr().err
    block = next(Path("results/blocks/main_model_curve").glob("SIS*"))
    stored = pd.read_parquet(block).set_index("replicate").loc[number]
    assert (
        json.loads(Path("again/results.json").read_text())["results"]["SIS"]["rank_3"]
        == stored["rank_3"]
    )
    strengths = pd.read_csv("again/data.csv").corr()["y"].abs().drop("y")
    assert np.sum(strengths >= strengths["x3"]) == stored["rank_3"]
    assert run([*command[:2], "main model=curv", *command[3:]]) == 2
    assert "the nearest are 'main model=curve'" in capsys.readouterr().err


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_are_short_and_run(path):
    assert len(path.read_text().splitlines()) < 30
    only_the_cohort = {"figures": dict.fromkeys(["1", "protocols", "survival", "agreement"])}
    only_the_cohort["scenarios"] = dict.fromkeys(plan().studies["yang"].study.scenarios)
    only_the_cohort["cohorts"] = {"dlbcl": None}
    summary = build_file(path, {"yang": only_the_cohort} if path.stem == "table14" else {})
    assert not summary.failures
    assert summary.cells or all(cohort.result.kept for cohort in summary.cohorts.values())


def test_the_experiments_behind_the_findings_run():
    path = ROOT / "config/gaps.yaml"
    config = yaml.safe_load(path.read_bytes()) | {"replicates": 2}
    config["studies"]["gaps-yang"]["only"] = {"r": 0.5}
    config["studies"]["gaps-lan2018"]["only"] = {"p": 100}
    make(plan(**config), ["cells"])
    cells = pd.read_csv("results/summary/cells.csv")
    assert {"Ps4", "AOR", "steps"} <= set(cells["metric"])
    assert set(cells["replicates"]) == {2}


def test_the_schema_is_current_and_fits_every_config():
    assert json.loads((ROOT / "config/schema.json").read_text()) == schema()
    validator = jsonschema.Draft202012Validator(schema())
    files = [yaml.safe_load(path.read_bytes()) for path in (*EXAMPLES, ROOT / "config/config.yaml")]
    studies = {
        path.stem: yaml.safe_load(path.read_bytes()) for path in ROOT.glob("config/studies/*")
    }
    for config in (*files, {"studies": studies}):
        validator.validate(json.loads(json.dumps(config)))
    assert not validator.is_valid({"studies": {"mine": {"titel": ""}}})
