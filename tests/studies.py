"""Run a study's jobs in this process, without Snakemake."""

import json
from pathlib import Path

from projects import ROOT

from surescreen.study.results import Summary
from surescreen.workflow import job
from surescreen.workflow.plan import Plan
from surescreen.workflow.settings import load


def plan(studies=None, **settings):
    overrides = settings | ({"studies": studies} if studies else {})
    return Plan(load(ROOT / "config", overrides, ["my.yaml"]))


def build(study, name="mine", **settings):
    """Build the study's report in the current folder, and return its summary."""
    planned = plan({name: study}, **settings)
    makers = {path: step for step in planned.jobs for path in step.outputs}

    def make(step):
        for path in step.inputs:
            if not Path(path).exists():
                make(makers[path])
        for path in step.outputs:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        paths = {"inputs": [*map(Path, step.inputs)], "outputs": [*map(Path, step.outputs)]}
        job.run(**json.loads(step.call), **paths)

    for step in (f"report.{name}", "cells", "index"):
        make(planned.fixed[step])
    return Summary.read(Path(planned.studies[name].summary))
