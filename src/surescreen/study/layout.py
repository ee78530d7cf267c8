"""Which cells a table holds, and in what order."""

from dataclasses import dataclass

from surescreen.arrays import listing
from surescreen.study.config import Figure, Study, Table
from surescreen.study.metrics import metric
from surescreen.study.scenarios import (
    Scenario,
    at_key,
    choose_methods,
    cohorts_of,
    level_names,
    matches,
    natural,
    require_factors,
)


@dataclass(frozen=True)
class Layout:
    """A table with its scenarios, and for each dimension the order of its levels."""

    table: Table
    scenarios: list[Scenario]
    order: dict[str, list[str]]


def lay_out(study: Study, scenarios: list[Scenario]) -> dict[str, Layout]:
    """Resolve the study's tables, and add one for each group of scenarios that is in none.

    A table whose scenarios were all removed is left out.
    """
    tables = {name: table for name, table in study.tables.items() if table}
    shown = set()
    for name, table in tables.items():
        with at_key(f"tables.{name}"):
            require_factors(study, table.where)
            shown |= {s.levels["group"] for s in scenarios if matches(study, s.levels, table.where)}
    for name, group in study.scenarios.items():
        if group and name not in shown and name not in study.tables:
            tables[name] = Table(where={"group": [name]}, blocks=sorted(group.grid))
    layouts = {}
    for name in sorted(tables, key=natural):
        with at_key(f"tables.{name}"):
            chosen = [s for s in scenarios if matches(study, s.levels, tables[name].where)]
            if chosen:
                layouts[name] = _layout(study, tables[name], chosen)
    return layouts


def figures_of(study: Study, layouts: dict[str, Layout]) -> dict[str, Figure]:
    """Check the study's figures, or choose some. One about something removed is left out."""
    cohorts = {name: cohort for name, cohort in cohorts_of(study).items() if cohort.has_data}
    if not study.figures:
        figures = {}
        for name, layout in layouts.items():
            height = min(1.2 + 0.3 * len(layout.scenarios) + 0.04 * len(layout.order["method"]), 12)
            figures[f"table-{name}"] = Figure(kind="methods", table=name, height=height)
        for name, cohort in cohorts.items():
            for kind in ("protocols", "survival") if cohort.is_split else ("scores",):
                figures[f"{name}-{kind}"] = Figure(kind=kind, cohort=name)
        return figures
    figures = {}
    for name in sorted(study.figures, key=natural):
        if figure := study.figures[name]:
            with at_key(f"figures.{name}"):
                _check_figure(study, figure)
            if figure.table in (None, *layouts) and figure.cohort in (None, *cohorts):
                figures[name] = figure
    return figures


def _check_figure(study: Study, figure: Figure) -> None:
    choose_methods(study, figure.methods)
    if figure.kind == "methods":
        if figure.table not in (*study.tables, *study.scenarios):
            raise ValueError("table: name one of the study's tables")
        metric(figure.metric or "Pa")
    elif figure.kind == "steps":
        if figure.metric not in ("AOR", "largest_fit"):
            raise ValueError("metric must be AOR or largest_fit")
    elif figure.kind != "agreement":
        if figure.cohort not in study.cohorts:
            raise ValueError("cohort: name one of the study's cohorts")
        cohort = study.cohorts[figure.cohort]
        if cohort and figure.kind != "scores" and not cohort.is_split:
            raise ValueError(f"a figure of kind {figure.kind} needs a cohort with splits")


def _layout(study: Study, table: Table, scenarios: list[Scenario]) -> Layout:
    if len({scenario.design.task for scenario in scenarios}) > 1:
        raise ValueError("a table cannot hold both screening and prediction scenarios")
    found: dict[str, list[str]] = {"method": [], "metric": []}
    for scenario in scenarios:
        found["method"] += scenario.methods
        found["metric"] += scenario.metrics
        for factor, level in scenario.levels.items():
            found.setdefault(factor, []).append(level)
    order = {dimension: list(dict.fromkeys(levels)) for dimension, levels in found.items()}
    order |= {factor: level_names(study, factor, given) for factor, given in table.where.items()}
    if table.methods is not None:
        order["method"] = choose_methods(study, table.methods)
        if not set(order["method"]) & set(found["method"]):
            raise ValueError("methods: none of them is run on this table's scenarios")
    if chosen := table.metrics or study.metrics:
        others = (name for scenario in scenarios for name in scenario.other_metrics)
        available = dict.fromkeys([*order["metric"], *others])
        for name in chosen:
            metric(name)
            if name not in available:
                raise ValueError(f"no scenario has {name}; they have {listing(available, 20)}")
        order["metric"] = list(dict.fromkeys(chosen))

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
