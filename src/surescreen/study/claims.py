"""Decide a study's claims from its cells."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from surescreen.arrays import listing
from surescreen.study import formula
from surescreen.study.config import Claim, Quantity, Study
from surescreen.study.metrics import metric
from surescreen.study.results import COHORT_METRICS, RANDOM, Cell
from surescreen.study.scenarios import at_key, choose_methods, matches, require_factors


@dataclass(frozen=True)
class Value:
    """A quantity's value and standard error, and the method that gave it if one was picked."""

    value: float
    se: float | None
    method: str = ""


def check_claims(study: Study) -> None:
    """Refuse claims that name a method or a level which the study lacks."""
    tables = {*study.tables, *study.scenarios, *study.cohorts}
    for cohort in filter(None, study.cohorts.values()):
        tables |= {each.table for each in (cohort.genes, cohort.prediction) if each}
    for number, claim in enumerate(study.claims):
        for name, quantity in claim.values.items():
            with at_key(f"claims.{number}.values.{name}"):
                choose_methods(study, [label for label in quantity.methods if label != RANDOM])
                require_factors(study, quantity.where)
                if quantity.metric not in COHORT_METRICS:
                    metric(quantity.metric)
                if all(study.cohorts.values()) and (unknown := set(quantity.tables or ()) - tables):
                    raise ValueError(f"there is no table {listing(sorted(unknown))}")


def decide(
    claim: Claim, study: Study, levels: Mapping[str, Mapping[str, str]], cells: Sequence[Cell]
) -> tuple[bool, dict[str, Value]] | None:
    """Return whether the claim holds and on what values, or None if this run cannot tell.

    `levels` are those of each scenario, by its name.
    """
    values = {}
    for name, quantity in claim.values.items():
        if (value := _value(quantity, study, levels, cells)) is None:
            return None
        values[name] = value
    numbers = {f"{name}_se": each.se or 0.0 for name, each in values.items()}
    numbers |= {name: each.value for name, each in values.items()}
    answer = formula.evaluate(claim.holds, numbers)
    return None if math.isnan(answer) else (bool(answer), values)


def _value(
    quantity: Quantity, study: Study, levels: Mapping[str, Mapping[str, str]], cells: Sequence[Cell]
) -> Value | None:
    found: dict[str, dict[str, Value]] = defaultdict(dict)
    for cell in cells:
        if (
            cell.value is not None
            and cell.metric == quantity.metric
            and cell.method in quantity.methods
            and cell.table in (quantity.tables or [cell.table])
            and matches(study, levels.get(cell.scenario, {}), quantity.where)
        ):
            method = cell.method if len(quantity.methods) > 1 else ""
            found[cell.method][cell.scenario] = Value(cell.value, cell.se, method)
    each = [_reduce(list(values.values()), quantity.over_scenarios) for values in found.values()]
    if not each:
        return None
    if quantity.over_methods == "mean" and len(each) > 1:
        # Methods share their data, so their errors do not add up as independent ones do.
        return Value(_reduce(each, "mean").value, None)
    return _reduce(each, quantity.over_methods)


def _reduce(values: list[Value], how: str) -> Value:
    if how != "mean":
        return (min if how == "min" else max)(values, key=lambda each: each.value)
    errors = [each.se for each in values if each.se is not None]
    se = math.hypot(*errors) / len(values) if len(errors) == len(values) else None
    return Value(sum(each.value for each in values) / len(values), se, values[0].method)
