"""The workflow end to end: what it builds, and exactly what it builds again."""

import os
import shutil
import signal
import time

import pytest
from projects import TINY, Project

AFTER_BLOCKS = {"summary": 1, "cells": 1, "figure": 1, "report.tiny": 1, "index": 1}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("run") / "a folder")
    project.run()
    return project


@pytest.fixture
def project(finished, tmp_path):
    return Project(tmp_path / "copy", like=finished)


def test_builds_reports_and_cells_once(finished):
    assert {path.name for path in (finished.folder / "reports").iterdir()} == {
        *("index.html", "tiny.html", "tiny.tex", "figures")
    }
    cells = finished.cells()
    assert ",".join(cells[0]) == (
        "study,table,scenario,method,metric,value,se,replicates,published,verdict,note"
    )
    assert len(cells) == 2 * 2 * 5
    assert {(cell["verdict"], cell["replicates"]) for cell in cells} == {("unpublished", "20")}
    assert "Nothing to be done" in finished.run()


def test_comments_and_unused_methods_rerun_nothing(project):
    project.edit("config/studies/tiny.yaml", "title:", "# A comment\ntitle:")
    project.edit("src/surescreen/kernels/pairs.py", "_WIDTH = 16", "_WIDTH = 16  # A comment")
    project.edit("src/surescreen/screening/linear.py", "Pearson's", "A new docstring:")
    project.edit("src/surescreen/screening/distance.py", "squared, 1.0", "squared, 2.0")
    assert project.pending() == {}


def test_a_plot_option_reruns_that_plot_and_the_report(project):
    project.edit("config/studies/tiny.yaml", "kind: agreement", "kind: agreement\n    width: 5")
    assert project.pending() == {"figure": 1, "report.tiny": 1}


def test_a_new_seed_reruns_everything(project):
    assert project.pending("--config", "seed=2") == {"design": 2, "replicates": 4, **AFTER_BLOCKS}


def test_a_formula_reruns_its_scenario(project):
    project.edit("config/studies/tiny.yaml", "exp(u) + e", "exp(u) + 2*e")
    assert project.pending() == {"design": 1, "replicates": 2, **AFTER_BLOCKS}


def test_a_kernel_reruns_the_methods_that_use_it(project):
    project.edit("src/surescreen/kernels/pairs.py", "size + 8", "size + 9")
    assert project.pending() == {"replicates": 2, **AFTER_BLOCKS}


def test_a_new_method_runs_only_its_own_blocks(project):
    project.write("more.yaml", {"studies": {"tiny": {"methods": {"DC": {"method": "dc-sis"}}}}})
    assert project.pending("--configfile", "more.yaml") == {"replicates": 2, **AFTER_BLOCKS}


def test_cores_and_block_size_change_no_result(project, finished):
    shutil.rmtree(project.folder / "results")
    project.run("--config", "block_size=7", cores=1)
    assert len(list(project.folder.glob("results/blocks/**/*.parquet"))) == 12
    assert project.cells() == finished.cells()


def test_going_back_reuses_blocks_and_restores_the_reports(project, finished):
    project.run("--config", "replicates=5")
    assert project.cells() != finished.cells()
    shutil.rmtree(project.folder / ".snakemake")
    assert project.pending() == {"cells": 1, "report.tiny": 1, "index": 1}
    project.run()
    page = "reports/tiny.html"
    assert (project.folder / page).read_bytes() == (finished.folder / page).read_bytes()


def test_a_killed_run_resumes_to_the_same_summary(project, finished):
    shutil.rmtree(project.folder / "results")
    # The kill then finds a job that has written its output, but that Snakemake holds unfinished.
    project.edit("src/surescreen/workflow/job.py", "print(", "os.system('sleep 0.3'); print(")
    process = project.start("--config", "block_size=10")
    while len(list(project.folder.glob("results/blocks/**/[!.]*.parquet"))) < 3:
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGSTOP)
    assert "Another run is at work" in project.run(succeeds=False)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert 0 < project.pending("--config", "block_size=10")["replicates"] < 8
    project.run("--config", "block_size=10")
    assert project.cells() == finished.cells()


def test_one_study_neither_starts_nor_drops_the_others(project):
    for name in ("second", "third"):
        project.write(f"config/studies/{name}.yaml", TINY | {"scenarios": {"one": {}}})
    project.run("second")
    assert {cell["study"] for cell in project.cells()} == {"tiny", "second"}


def test_a_mistake_stops_the_run_before_any_job(project):
    project.write("my.yaml", {"studies": {"tiny": {"design": {"respons": "u"}}}})
    output = project.run("--configfile", "my.yaml", succeeds=False)
    assert "my.yaml: studies.tiny.design.respons: unknown key" in output
    assert "Traceback" not in output
