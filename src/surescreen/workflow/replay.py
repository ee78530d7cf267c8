"""Run one replicate again, outside the workflow."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from snakemake.common.configfile import load_configfile
from snakemake.exceptions import WorkflowError
from snakemake.utils import update_config

from surescreen.arrays import listing
from surescreen.study.design import MEASURES
from surescreen.study.design_file import DesignFile, solve
from surescreen.study.methods import Resolved
from surescreen.study.scenarios import at_key, expand
from surescreen.workflow.project import PROJECT
from surescreen.workflow.settings import load


@dataclass(frozen=True)
class Replay:
    """A scenario as the workflow solves it, and its methods by label."""

    scenario: DesignFile
    methods: dict[str, Resolved]

    def measure(self, number: int, label: str) -> dict[str, Any]:
        """Return what the workflow stores for a method on a replicate, or raise its error."""
        measure = resolve_name(MEASURES[self.scenario.design.task])
        sample = self.scenario.replicate(number)
        return measure(self.scenario, number, sample, {label: self.methods[label].fields})[label]


def find(study: str, scenario: str, files: Sequence[Path] = (), seed: int | None = None) -> Replay:
    """Look a scenario up by the names in cells.csv, under the same config files and seed."""
    overrides: dict[str, Any] = {}
    for file in files:
        try:
            update_config(overrides, load_configfile(file))
        except WorkflowError as error:
            raise ValueError(f"{file}: {error}") from None
    overrides |= {} if seed is None else {"seed": seed}
    configuration = load(PROJECT / "config", overrides, files)
    studies = configuration.settings.studies
    if study not in studies:
        raise ValueError(f"no study {study!r}; there are {listing(studies, 20)}")
    with at_key(configuration.origins[study]):
        scenarios = {each.name: each for each in expand(studies[study])}
    if scenario not in scenarios:
        nearest = difflib.get_close_matches(scenario, scenarios, cutoff=0)
        hint = f"; the nearest are {listing(nearest)}" if nearest else ""
        raise ValueError(f"study {study!r} has no scenario {scenario!r}{hint}")
    found = scenarios[scenario]
    return Replay(solve(scenario, configuration.settings.seed, found.design), found.methods)
