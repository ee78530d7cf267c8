"""Replicates of a screening study: where does each method rank the active features?"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from surescreen.screening.api import screen_many
from surescreen.screening.procedure import Procedure
from surescreen.study.design_file import DesignFile
from surescreen.study.replicates import Measurements, run_block, write_block
from surescreen.study.simulate import Sample


def measure(
    scenario: DesignFile, sample: Sample, procedures: Mapping[str, Procedure]
) -> dict[str, Measurements]:
    """Return the number of features kept, and each active or watched feature's rank from 1."""
    results = screen_many(
        sample.X,
        sample.y,
        sample.event,
        procedures=procedures,
        size=scenario.design.size,
        time_scale="transformed",
        threads=1,
    )
    columns = {f"rank_{k}": k for k in scenario.active}
    columns |= {f"watched_{k}": k for k in scenario.design.watch}
    return {
        label: {"size": len(result.selected)}
        | {name: int(np.argmax(result.ranking == k - 1)) + 1 for name, k in columns.items()}
        for label, result in results.items()
    }


def simulate_block(
    inputs: list[Path], outputs: list[Path], methods: dict[str, Any], first: int, last: int
) -> None:
    """Workflow job: screen replicates `first` to `last` of a scenario."""
    procedures = {label: Procedure(**fields) for label, fields in methods.items()}
    rows = run_block(DesignFile.read(inputs[0]), procedures, measure, range(first, last + 1))
    write_block(rows, outputs[0])
