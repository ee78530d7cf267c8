"""From blocks of replicates to cells with standard errors and verdicts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from surescreen.study import monte_carlo
from surescreen.study.blocks import Blocks
from surescreen.study.comparison import compare
from surescreen.study.metrics import metric
from surescreen.study.published import Note, Printed, Published, verdict
from surescreen.study.results import Cell, CohortSummary, Summary
from surescreen.study.simulate import generator


def summarise(
    inputs: list[Path],
    outputs: list[Path],
    study: str,
    seed: int,
    reference: str | None,
    scenarios: dict[str, Any],
    tables: list[dict[str, Any]],
    published: list[int],
    cohorts: dict[str, int],
) -> None:
    """Workflow job: summarise a study.

    Parameters
    ----------
    reference
        The method that some metrics compare the others with.
    scenarios
        By name: its `levels`, its `metrics`, the positions of its `blocks` in `inputs`, and the
        methods that are `changed` from what was published.
    tables
        Each one's `name`; the `scenarios` (by position in name order), `methods` and `metrics` to
        cross; and which methods are `compared` with their `rivals`, on which `criterion`.
    published, cohorts
        The positions in `inputs` of the printed numbers and their notes, if there are any, and of
        each cohort's summary.
    """
    numbers = Published(*(inputs[position] for position in published)) if published else None
    read = [
        Blocks(name, [inputs[position] for position in scenario["blocks"]], reference)
        for name, scenario in sorted(scenarios.items())
    ]
    cells, comparisons, notes = [], [], dict[str, Note]()
    for table in tables:
        members = [read[position] for position in table["scenarios"]]
        for blocks in members:
            scenario = scenarios[blocks.scenario]
            for labels in _labels(table, blocks, scenario["metrics"]):
                printed = None
                if numbers and labels["method"] not in scenario["changed"]:
                    printed = numbers.find(scenario["levels"] | labels)
                if cell := _cell(labels, blocks, printed, seed):
                    cells.append(cell)
                    notes |= {note.code: note for note in printed.notes} if printed else {}
        for method in table["compared"]:
            rivals = table["rivals"]
            comparisons += compare(table["name"], members, method, rivals, table["criterion"])
    summaries = {name: CohortSummary.read(inputs[position]) for name, position in cohorts.items()}
    versions = [each for blocks in read for each in blocks.versions]
    versions += [cohort.result.versions for cohort in summaries.values() if cohort.result]
    packages = dict.fromkeys(package for each in versions for package in each)
    summary = Summary(
        study=study,
        seed=seed,
        cells=cells,
        cohorts=summaries,
        comparisons=comparisons,
        timings={blocks.scenario: blocks.timings() for blocks in read} if comparisons else {},
        paths={
            name: {label: path for blocks in read for label, path in blocks.paths(name).items()}
            for name in ("AOR", "largest_fit")
        },
        notes=notes,
        published_cells=len(numbers or ()),
        replicates={blocks.scenario: min(blocks.attempted.values()) for blocks in read},
        censored={b.scenario: b.censored for b in read if b.censored is not None},
        failures=[failure for blocks in read for failure in blocks.failures()],
        versions={name: sorted({v[name] for v in versions if name in v}) for name in packages},
    )
    summary.write(outputs[0])


def _labels(table: dict[str, Any], blocks: Blocks, metrics: list[str]) -> Iterator[dict[str, str]]:
    for method in filter(blocks.successes.__contains__, table["methods"]):
        for name in filter(metrics.__contains__, table["metrics"]):
            yield {"table": table["name"], "method": method, "metric": name}


def _cell(
    labels: dict[str, str], blocks: Blocks, printed: Printed | None, seed: int
) -> Cell | None:
    """Return None for a metric that the method does not have."""
    criterion, replicates = metric(labels["metric"]), blocks.successes[labels["method"]]
    statistic, succeeded = criterion.statistic, len(replicates["replicate"])
    values = criterion.measure(replicates) if succeeded else np.empty(0)
    values = values[~np.isnan(values)]
    count = len(values)
    if succeeded and not count:
        return None
    rng = generator(seed, blocks.scenario, labels["method"], labels["metric"])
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
    failed = blocks.attempted[labels["method"]] - count
    return Cell(**labels, **fields, scenario=blocks.scenario, failed=failed)
