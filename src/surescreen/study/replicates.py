"""Run a block of replicates: one row of measurements per replicate and method."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet

from surescreen.study.design_file import DesignFile
from surescreen.study.simulate import Sample
from surescreen.study.versions import versions

Setting = TypeVar("Setting")
Measurements = dict[str, Any]
Measure = Callable[[DesignFile, Sample, Mapping[str, Setting]], dict[str, Measurements]]

# These say something about the machine, not about the replicate, so they must not be cached.
_MACHINE_FAULTS = (MemoryError, OSError, ImportError)


def run_block(
    scenario: DesignFile,
    methods: Mapping[str, Setting],
    measure: Measure[Setting],
    replicates: range,
) -> list[Measurements]:
    """Measure all methods on each replicate. A failure is recorded, and the data never redrawn."""
    rows = []
    for number in replicates:
        sample = scenario.replicate(number)
        common: Measurements = {"replicate": number, "error": ""}
        if sample.event is not None:
            common["censored"] = 1.0 - float(sample.event.mean())
        for label, measured in _attempt(scenario, sample, methods, measure).items():
            rows.append(common | {"method": label} | measured)
    return rows


def write_block(rows: list[Measurements], path: Path) -> None:
    """Store rows as Parquet, with the versions that produced them."""
    # Arrow's other constructors import pandas, which costs more than a short block does.
    lines = "\n".join(json.dumps(row) for row in rows).encode()
    options = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    table = pyarrow.json.read_json(pa.BufferReader(lines), options)
    metadata = {"versions": json.dumps(versions())}
    pyarrow.parquet.write_table(table.replace_schema_metadata(metadata), path)


def _attempt(
    scenario: DesignFile, sample: Sample, methods: Mapping[str, Setting], measure: Measure[Setting]
) -> dict[str, Measurements]:
    try:
        return measure(scenario, sample, methods)
    except _MACHINE_FAULTS:
        raise
    except Exception as error:
        if len(methods) == 1:
            return {label: {"error": f"{type(error).__name__}: {error}"} for label in methods}
    # Taken one at a time, a method that fails cannot spoil the others.
    return {
        label: _attempt(scenario, sample, {label: setting}, measure)[label]
        for label, setting in methods.items()
    }
