"""The design file: everything that a job needs to redraw one scenario's data."""

from pathlib import Path
from typing import Any

from surescreen.study.design import Design
from surescreen.study.model import Model
from surescreen.study.simulate import (
    Sample,
    active_columns,
    draw,
    generator,
    solve_censoring_scale,
)


class DesignFile(Model):
    """A scenario's design, its seed, its true set and the constants solved for it."""

    scenario: str
    seed: int
    design: Design
    active: list[int]
    censoring_scale: float

    def replicate(self, number: int) -> Sample:
        """Draw a replicate, which depends on nothing but the seed, the scenario and its number."""
        rng = generator(self.seed, self.scenario, number)
        return draw(self.design, rng, self.censoring_scale)


def write_design(
    inputs: list[Path], outputs: list[Path], scenario: str, seed: int, design: dict[str, Any]
) -> None:
    """Workflow job: solve a scenario's constants and write its design file."""
    law = Design.model_validate(design)
    solved = DesignFile(
        scenario=scenario,
        seed=seed,
        design=law,
        active=active_columns(law),
        censoring_scale=solve_censoring_scale(law, generator(seed, scenario, "calibration")),
    )
    solved.write(outputs[0])
