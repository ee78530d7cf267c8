"""What ships: the workflow in the wheel, and the stored full run."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from projects import ROOT, TINY
from studies import make

from surescreen.study.results import Summary
from surescreen.workflow.plan import Plan
from surescreen.workflow.settings import load

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def test_the_wheel_reproduces_a_study_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall("site packages")
    study = TINY | {"methods": {"SIS": {"method": "sis"}}, "scenarios": {"one": {}}}
    Path("my study.yaml").write_text(yaml.safe_dump({"studies": {"mine": study}}))
    arguments = ["reproduce", "--directory", "a run", "--configfile", "my study.yaml"]
    result = subprocess.run(
        [sys.executable, "-m", "surescreen", *arguments],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site packages")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert "site packages/surescreen/project/profiles/default" in result.stderr
    assert "Tiny" in Path("a run/reports/mine.html").read_text(encoding="utf-8")


def test_the_full_plan_has_under_2000_jobs():
    plan = Plan(load(ROOT / "config", {"replicates": "paper"}))
    assert len([*plan.jobs, *plan.fixed]) < 2000


@pytest.mark.parametrize("name", ["zhong2016", "yang", "lan2018"])
def test_the_stored_run_covers_every_published_cell_in_full(name):
    summary = Summary.read(ROOT / f"results/reference/{name}.json")
    compared = [cell for cell in summary.cells if cell.published is not None]
    assert len(compared) == summary.published_cells
    assert all(cell.replicates >= cell.published_replicates for cell in compared)


def test_the_stored_run_renders_without_simulating():
    plan = Plan(load(ROOT / "config", {}), ["reference"])
    make(plan, [rule for rule in plan.fixed if rule.startswith("reference")])
    assert all(Path(path).exists() for path in plan.reference_outputs)
    assert {path.name for path in Path("results").iterdir()} == {"figures", "current"}
    for name in plan.studies:
        page = Path(f"reports/reference/{name}.html").read_text(encoding="utf-8")
        assert "Few replicates" not in page
        assert "undecided" not in page
