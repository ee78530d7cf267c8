"""A disposable copy of the project, for tests that run or edit the workflow."""

import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]

TINY = {
    "title": "Tiny",
    "methods": {"SIS": {"method": "sis"}, "RRCS": {"method": "rrcs"}},
    "design": {"n": 40, "p": 60, "coefficients": {1: 0.6, 3: 0.5}},
    "factors": {"model": {"line": {"response": "u + e"}, "curve": {"response": "exp(u) + e"}}},
    "scenarios": {"main": {"grid": {"model": ["line", "curve"]}}},
    "figures": {"fit": {"kind": "agreement"}},
}


class Project:
    """The code and workflow, with one small study in place of the built-in ones."""

    def __init__(self, folder, like=None):
        self.folder = folder
        if like:
            shutil.copytree(like.folder, folder)
            return
        for name in ("src", "workflow", "profiles", "config"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Snakefile", folder)
        for study in (folder / "config/studies").iterdir():
            study.unlink()
        self.write("config/studies/tiny.yaml", TINY)

    def write(self, name, data):
        (self.folder / name).write_text(yaml.safe_dump(data, sort_keys=False))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new, 1))

    def start(self, *arguments, cores=2):
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", "--cores", str(cores), *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder / "src")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments, cores=2, succeeds=True):
        process = self.start(*arguments, cores=cores)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def pending(self, *arguments):
        """Count by rule the jobs that a run would start."""
        rules = re.findall(r"^(?:local)?rule (\S+):", self.run("--dry-run", *arguments), re.M)
        return Counter(rule for rule in rules if rule != "all")

    def cells(self):
        with (self.folder / "results/summary/cells.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))
