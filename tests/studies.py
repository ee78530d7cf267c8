"""Run a study's jobs in this process, without Snakemake."""

import json
from pathlib import Path

import yaml
from projects import ROOT
from snakemake.utils import update_config

from surescreen.study.results import Summary
from surescreen.workflow import job
from surescreen.workflow.plan import Plan
from surescreen.workflow.settings import load


def example(name):
    """A built-in study as written."""
    return yaml.safe_load((ROOT / f"config/studies/{name}.yaml").read_bytes())


def plan(studies=None, **settings):
    overrides = settings | ({"studies": studies} if studies else {})
    return Plan(load(ROOT / "config", overrides, ["my.yaml"]))


def build(study, name="mine", **settings):
    """Build the study's report in the current folder, and return its summary."""
    return _build(plan({name: study}, **settings), name)


def build_file(path, changes):
    """The same for the one study in a config file, with few replicates."""
    config = yaml.safe_load(path.read_bytes())
    update_config(config, {"replicates": 3, "studies": changes})
    return _build(Plan(load(ROOT / "config", config, [path])), *config["studies"])


def make(planned, rules):
    """Run the jobs of these rules, after those that they need."""
    makers = {path: step for step in planned.jobs for path in step.outputs}

    def run(step):
        for path in step.inputs:
            if not Path(path).exists():
                run(makers[path])
        for path in step.outputs:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        paths = {"inputs": [*map(Path, step.inputs)], "outputs": [*map(Path, step.outputs)]}
        job.run(**json.loads(step.call), **paths)

    for rule in rules:
        run(planned.fixed[rule])


def _build(planned, name):
    make(planned, [f"report.{name}", "cells", "index"])
    return Summary.read(Path(planned.studies[name].summary))
