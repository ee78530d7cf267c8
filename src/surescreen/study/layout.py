"""Which cells a table holds, and in what order."""

from dataclasses import dataclass

from surescreen.arrays import listing
from surescreen.study.config import Study, Table
from surescreen.study.metrics import metric
from surescreen.study.scenarios import (
    Scenario,
    at_key,
    choose_methods,
    level_names,
    matches,
    natural,
)


@dataclass(frozen=True)
class Layout:
    """A table with its scenarios, and for each dimension the order of its levels."""

    table: Table
    scenarios: list[Scenario]
    order: dict[str, list[str]]


def lay_out(study: Study, scenarios: list[Scenario]) -> dict[str, Layout]:
    """Resolve the study's tables. One whose scenarios were all removed is left out."""
    tables = study.tables or {
        name: Table(where={"group": [name]}, blocks=sorted(group.grid))
        for name, group in study.scenarios.items()
        if group
    }
    layouts = {}
    for name in sorted(tables, key=natural):
        with at_key(f"tables.{name}"):
            chosen = [s for s in scenarios if matches(study, s.levels, tables[name].where)]
            if chosen:
                layouts[name] = _layout(study, tables[name], chosen)
    return layouts


def _layout(study: Study, table: Table, scenarios: list[Scenario]) -> Layout:
    found: dict[str, list[str]] = {"method": [], "metric": []}
    for scenario in scenarios:
        found["method"] += scenario.procedures
        found["metric"] += scenario.metrics
        for factor, level in scenario.levels.items():
            found.setdefault(factor, []).append(level)
    order = {dimension: list(dict.fromkeys(levels)) for dimension, levels in found.items()}
    order |= {factor: level_names(study, factor, given) for factor, given in table.where.items()}
    if table.methods is not None:
        order["method"] = choose_methods(study, table.methods)
    if table.metrics is not None:
        for name in table.metrics:
            metric(name)
            if name not in order["metric"]:
                raise ValueError(
                    f"no scenario has {name}; they have {listing(order['metric'], 20)}"
                )
        order["metric"] = list(dict.fromkeys(table.metrics))

    shown = [*table.blocks, *table.rows, *table.columns]
    if unknown := [dimension for dimension in shown if dimension not in order]:
        raise ValueError(f"{listing(unknown)} is not a factor of this table's scenarios")
    hidden = [name for name in ("method", "metric") if name not in shown and len(order[name]) > 1]
    places: dict[tuple[str | None, ...], Scenario] = {}
    for scenario in scenarios:
        other = places.setdefault(tuple(map(scenario.levels.get, shown)), scenario)
        hidden += [f for f, level in scenario.levels.items() if other.levels.get(f) != level]
    if hidden:
        raise ValueError(
            f"cells would overlap: put {listing(dict.fromkeys(hidden))} in blocks, rows or "
            "columns, or choose one level under where"
        )
    return Layout(table, scenarios, order)
