"""Run a block of replicates: one row of measurements per replicate and method."""

import json
import time
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet

from surescreen.study.attempts import Methods, attempt
from surescreen.study.design import MEASURES
from surescreen.study.design_file import DesignFile
from surescreen.study.versions import versions

Measurements = dict[str, Any]


def simulate_block(
    inputs: list[Path], outputs: list[Path], methods: Methods, first: int, last: int
) -> None:
    """Workflow job: measure all methods on replicates `first` to `last` of a scenario.

    A failure is recorded, and the data never redrawn.
    """
    scenario = DesignFile.read(inputs[0])
    measure = resolve_name(MEASURES[scenario.design.task])
    rows = []
    for number in range(first, last + 1):
        sample = scenario.replicate(number)
        start = time.perf_counter()
        measured, errors = attempt(partial(measure, scenario, number, sample), methods)
        measured |= {label: {"error": error} for label, error in errors.items()}
        common: Measurements = {"replicate": number, "error": "", "together": len(methods)}
        common["seconds"] = time.perf_counter() - start
        if sample.event is not None:
            common["censored"] = 1.0 - float(sample.event.mean())
        rows += [common | {"method": label} | values for label, values in measured.items()]
    _write(rows, outputs[0])


def _write(rows: list[Measurements], path: Path) -> None:
    # Arrow's other constructors import pandas, which costs more than a short block does.
    lines = "\n".join(json.dumps(row) for row in rows).encode()
    options = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    table = pyarrow.json.read_json(pa.BufferReader(lines), options)
    metadata = {"versions": json.dumps(versions())}
    pyarrow.parquet.write_table(table.replace_schema_metadata(metadata), path)
