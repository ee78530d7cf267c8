"""The design file: everything that a job needs to redraw one scenario's data."""

from pathlib import Path
from typing import Any

import numpy as np

from surescreen.study.calibration import active_columns, solve_censoring_scale, solve_error_scale
from surescreen.study.design import Design
from surescreen.study.model import Model
from surescreen.study.simulate import Sample, draw, generator


class DesignFile(Model):
    """A scenario's design, its seed, its true set and the constants solved for it."""

    scenario: str
    seed: int
    design: Design
    active: list[int]
    censoring_scale: float
    error_scale: float

    def stream(self, number: int, *purpose: str) -> np.random.Generator:
        """Random numbers that depend on nothing but the seed, the scenario and the replicate."""
        return generator(self.seed, self.scenario, number, *purpose)

    def replicate(self, number: int) -> Sample:
        """Draw a replicate's data."""
        return draw(self.design, self.stream(number), self.censoring_scale, self.error_scale)


def solve(scenario: str, seed: int, design: Design) -> DesignFile:
    """Solve a scenario's constants."""
    rng = generator(seed, scenario, "calibration")
    error_scale = solve_error_scale(design, rng)
    return DesignFile(
        scenario=scenario,
        seed=seed,
        design=design,
        active=active_columns(design),
        censoring_scale=solve_censoring_scale(design, rng, error_scale),
        error_scale=error_scale,
    )


def write_design(
    inputs: list[Path], outputs: list[Path], scenario: str, seed: int, design: dict[str, Any]
) -> None:
    """Workflow job: write a scenario's design file."""
    solve(scenario, seed, Design.model_validate(design)).write(outputs[0])
