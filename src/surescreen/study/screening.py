"""A replicate of a screening study: where does each method rank the active features?"""

import numpy as np

from surescreen.study.attempts import Methods
from surescreen.study.design_file import DesignFile
from surescreen.study.replicates import Measurements
from surescreen.study.screeners import screen_all
from surescreen.study.simulate import Sample


def measure(
    scenario: DesignFile, number: int, sample: Sample, methods: Methods
) -> dict[str, Measurements]:
    """Return the number of features kept, and each active or watched feature's rank from 1."""
    design, seed = scenario.design, int(scenario.stream(number, "method").integers(2**63))
    data = (sample.X, sample.y, sample.event)
    results = screen_all(methods, *data, design.outcome, design.size, seed, design.ties == "lot")
    columns = {f"rank_{k}": k for k in scenario.active}
    columns |= {f"watched_{k}": k for k in design.watch}
    return {
        label: {"size": len(result.selected)}
        | {name: int(np.argmax(result.ranking == k - 1)) + 1 for name, k in columns.items()}
        for label, result in results.items()
    }
