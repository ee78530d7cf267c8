"""A cohort's results as cells, with verdicts on what the paper prints."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from surescreen.study.monte_carlo import STANDARD_ERRORS
from surescreen.study.published import Printed, read_rows, verdict
from surescreen.study.results import (
    PERTURBATIONS,
    RANDOM,
    Cell,
    CohortResult,
    CohortSummary,
    Prediction,
)

Z_95 = 1.96


def summarise_cohort(
    inputs: list[Path],
    outputs: list[Path],
    name: str,
    tables: dict[str, str],
    published: dict[str, int],
    main: int | None,
    splits: list[int],
) -> None:
    """Workflow job: summarise a cohort.

    `tables` names the tables of "genes" and "prediction". The other arguments are positions in
    `inputs`: of what the paper prints in those tables, of the main split, and of further splits.
    """
    printed = {table: read_rows(inputs[position]) for table, position in published.items()}
    genes = defaultdict(list)
    for row in sorted(printed.get("genes", ()), key=lambda row: int(row["rank"])):
        genes[row["method"]].append(int(row["column"]))
    if main is None:
        CohortSummary(published_genes=genes).write(outputs[0])
        return
    result = CohortResult.read(inputs[main])
    cells = list(_overlaps(result, genes, {"table": tables["genes"], "scenario": name}))
    place = {"table": tables["prediction"], "scenario": name}
    rows = {row["method"]: row for row in printed.get("prediction", ())}
    for method, prediction in result.predictions.get("in_sample", {}).items():
        cells += _in_sample(prediction, rows.get(method, {}), place | {"method": method})
    for method, prediction in result.predictions.get("honest", {}).items():
        fields = {"value": prediction.concordance, "se": prediction.se}
        cells.append(Cell(**place, method=method, metric="honest_C", replicates=1, **fields))
        fields = {"value": prediction.logrank_p}
        cells.append(Cell(**place, method=method, metric="honest_p", replicates=1, **fields))
    cells += _repeated([json.loads(inputs[position].read_bytes()) for position in splits], place)
    CohortSummary(result=result, published_genes=genes, cells=cells).write(outputs[0])


def _overlaps(
    result: CohortResult, genes: Mapping[str, list[int]], place: dict[str, Any]
) -> Iterator[Cell]:
    for method, kept in result.kept.items():
        if theirs := genes.get(method):
            shared = len(set(theirs) & set(kept.columns))
            labels = place | {"method": method, "metric": "shared"}
            yield _compared(labels, shared, str(len(theirs)), 0.0)


def _in_sample(fit: Prediction, row: Mapping[str, str], place: dict[str, Any]) -> Iterator[Cell]:
    """Only the standard error, and the bounds that follow from it, are subject to chance."""
    c, se = fit.concordance, fit.se or 0.0
    # Each run's standard deviation of B perturbations has a relative error of 1 / sqrt(2B - 2).
    chance = STANDARD_ERRORS * se / math.sqrt(PERTURBATIONS - 1)
    for metric, value, gap in (
        ("C", c, 0.0),
        ("C_se", fit.se, chance),
        ("C_lower", None if c is None else c - Z_95 * se, Z_95 * chance),
        ("C_upper", None if c is None else c + Z_95 * se, Z_95 * chance),
        ("logrank_p", fit.logrank_p, 0.0),
    ):
        yield _compared(place | {"metric": metric}, value, row.get(metric), gap)


def _compared(labels: dict[str, Any], value: float | None, text: str | None, gap: float) -> Cell:
    if not text:
        return Cell(**labels, value=value, replicates=1)
    decimals = -int(Decimal(text).as_tuple().exponent)
    tolerance = gap + 0.5 * 10.0**-decimals
    return Cell(
        **labels,
        value=value,
        replicates=1,
        verdict=verdict(value, Printed(text, decimals, 1, ()), tolerance),
        published=text,
        decimals=decimals,
        tolerance=tolerance,
    )


def _repeated(blocks: list[list[Any]], place: dict[str, Any]) -> Iterator[Cell]:
    values = defaultdict(list)
    metrics = {"in_sample": "C", "honest": "honest_C", "splits": "splits_C"}
    for protocol, method, value in (row for block in blocks for row in block):
        values[method or RANDOM, metrics[protocol]].append(value)
    for (method, metric), found in values.items():
        defined = [value for value in found if value is not None]
        yield Cell(
            **place,
            method=method,
            metric=metric,
            value=fmean(defined) if defined else None,
            se=stdev(defined) / math.sqrt(len(defined)) if len(defined) > 1 else None,
            replicates=len(defined),
            failed=len(found) - len(defined),
        )
