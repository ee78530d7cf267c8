"""From blocks of replicates to cells with standard errors and verdicts."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet

from surescreen.arrays import Floats
from surescreen.study import monte_carlo
from surescreen.study.metrics import Replicates, metric
from surescreen.study.published import Note, Printed, Published
from surescreen.study.results import Cell, Failure, Summary, Verdict
from surescreen.study.simulate import generator


def summarise(
    inputs: list[Path],
    outputs: list[Path],
    study: str,
    seed: int,
    scenarios: dict[str, Any],
    tables: list[dict[str, Any]],
    published: list[int],
) -> None:
    """Workflow job: summarise a study.

    Parameters
    ----------
    scenarios
        By name: its `levels`, its `metrics`, and the positions of its `blocks` in `inputs`.
    tables
        Each one's `name`, and the `scenarios` (by position in name order),
        `methods` and `metrics` to cross.
    published
        The positions in `inputs` of the printed numbers and their notes, if there are any.
    """
    numbers = Published(*(inputs[position] for position in published)) if published else None
    versions: dict[str, set[str]] = defaultdict(set)
    frames = {
        name: _read_blocks([inputs[position] for position in scenario["blocks"]], versions)
        for name, scenario in sorted(scenarios.items())
    }
    names = list(frames)
    measured = {name: _successes(frame) for name, frame in frames.items()}
    attempted = {name: frame["replicate"].nunique() for name, frame in frames.items()}
    cells: list[Cell] = []
    notes: dict[str, Note] = {}
    for layout in tables:
        for name in (names[position] for position in layout["scenarios"]):
            for method in filter(measured[name].__contains__, layout["methods"]):
                for criterion in filter(scenarios[name]["metrics"].__contains__, layout["metrics"]):
                    labels = {"table": layout["name"], "method": method, "metric": criterion}
                    printed = numbers.find(scenarios[name]["levels"] | labels) if numbers else None
                    notes |= {note.code: note for note in printed.notes} if printed else {}
                    labels["scenario"] = name
                    replicates = measured[name][method]
                    cells.append(_cell(labels, replicates, attempted[name], printed, seed))
    summary = Summary(
        study=study,
        seed=seed,
        cells=cells,
        notes=notes,
        published_cells=len(numbers or ()),
        replicates=attempted,
        censored={name: f["censored"].mean() for name, f in frames.items() if "censored" in f},
        failures=[failure for name, frame in frames.items() for failure in _failures(name, frame)],
        versions={package: sorted(found) for package, found in versions.items()},
    )
    summary.write(outputs[0])


def verdict(value: float | None, printed: Printed, tolerance: float) -> Verdict:
    """A defect of the printed number matters only when it is not reproduced anyway."""
    rounding = 1e-12
    if value is not None and abs(value - float(printed.text)) <= tolerance + rounding:
        return "agrees"
    return "erratum" if any(note.erratum for note in printed.notes) else "differs"


def _read_blocks(paths: list[Path], versions: dict[str, set[str]]) -> pd.DataFrame:
    tables = [pyarrow.parquet.ParquetFile(path).read() for path in paths]
    for table in tables:
        for package, version in json.loads(table.schema.metadata[b"versions"]).items():
            versions[package].add(version)
    frame = pd.concat([table.to_pandas() for table in tables])
    return frame.sort_values(["method", "replicate"], ignore_index=True)


def _successes(frame: pd.DataFrame) -> dict[str, Replicates]:
    columns = {name: values.to_numpy() for name, values in frame.drop(columns="error").items()}
    succeeded = (frame["error"] == "").to_numpy()
    return {
        str(method): {str(name): values[rows[succeeded[rows]]] for name, values in columns.items()}
        for method, rows in frame.groupby("method").indices.items()
    }


def _failures(scenario: str, frame: pd.DataFrame) -> list[Failure]:
    return [
        Failure(
            scenario=scenario,
            method=str(method),
            replicates=rows["replicate"].tolist(),
            first_error=rows["error"].iloc[0],
        )
        for method, rows in frame[frame["error"] != ""].groupby("method")
    ]


def _cell(
    labels: dict[str, str],
    replicates: Replicates,
    attempted: int,
    printed: Printed | None,
    seed: int,
) -> Cell:
    criterion = metric(labels["metric"])
    statistic = criterion.statistic
    values: Floats = criterion.measure(replicates) if len(replicates["replicate"]) else np.empty(0)
    rng = generator(seed, labels["scenario"], labels["method"], labels["metric"])
    count = len(values)
    value = float(monte_carlo.estimate(statistic, values)) if count else None
    se = monte_carlo.standard_error(statistic, values, count, rng) if count > 1 else None
    fields: dict[str, Any] = {"value": value, "se": se, "replicates": count}
    if printed:
        tolerance = 0.0
        if count:
            tolerance = monte_carlo.tolerance(
                statistic, values, float(printed.text), printed.replicates, printed.decimals, rng
            )
        fields |= {
            "verdict": verdict(value, printed, tolerance),
            "published": printed.text,
            "published_replicates": printed.replicates,
            "decimals": printed.decimals,
            "tolerance": tolerance,
            "notes": [note.code for note in printed.notes],
        }
    return Cell(**labels, **fields, failed=attempted - count)
