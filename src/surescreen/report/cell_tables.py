"""Lay a study's cells out as its tables. One routine draws them all."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence

from surescreen.report.document import Align, Entry, Heading, Panel, Row, Table
from surescreen.study.config import Study
from surescreen.study.layout import Layout
from surescreen.study.metrics import metric
from surescreen.study.results import Cell, Summary
from surescreen.study.scenarios import Scenario

Key = tuple[str, ...]


def level_label(study: Study, dimension: str, level: str) -> str:
    """How a report names one level of a factor, or a method."""
    if dimension == "method":
        return (study.methods[level].label if level in study.methods else None) or level
    if dimension in ("metric", "group") or not level:
        return level
    named = study.factors.get(dimension, {}).get(level)
    return (named and named.label) or f"{dimension} = {level}"


def number(cell: Cell, value: float | None, extra_decimals: int = 0) -> str:
    """Format a number to the precision of the cell's published value."""
    decimals = metric(cell.metric).decimals if cell.decimals is None else cell.decimals
    return "n/a" if value is None else f"{value:.{decimals + extra_decimals}f}"


def cell_table(study: Study, name: str, layout: Layout, summary: Summary) -> Table:
    """Pivot the cells of one table into panels, rows and columns."""
    table = layout.table
    scenarios = {scenario.name: scenario for scenario in layout.scenarios}
    cells = [cell for cell in summary.cells if cell.table == name]
    panels: dict[Key, dict[Key, dict[Key, Cell]]] = defaultdict(lambda: defaultdict(dict))
    for cell in cells:
        labels = scenarios[cell.scenario].levels | {"method": cell.method, "metric": cell.metric}
        panel, row, column = (
            tuple(labels.get(dimension, "") for dimension in dimensions)
            for dimensions in (table.blocks, table.rows, table.columns)
        )
        panels[panel][row][column] = cell

    def ordered(keys: Iterable[Key], dimensions: Sequence[str]) -> list[Key]:
        orders = [["", *layout.order[dimension]] for dimension in dimensions]
        return sorted(set(keys), key=lambda key: list(map(list.index, orders, key)))

    columns = ordered(
        (key for rows in panels.values() for row in rows.values() for key in row), table.columns
    )
    body = []
    for panel in ordered(panels, table.blocks):
        rows = []
        previous: Key = ()
        for row in ordered(panels[panel], table.rows):
            stub = [
                Entry("" if row[: k + 1] == previous[: k + 1] else _stub(study, *pair))
                for k, pair in enumerate(zip(table.rows, row, strict=True))
            ]
            entries = [_entry(panels[panel][row].get(column), summary) for column in columns]
            rows.append(Row(stub + entries, bool(previous) and row[:-1] != previous[:-1]))
            previous = row
        title = [level_label(study, *pair) for pair in zip(table.blocks, panel, strict=True)]
        shown = {cell.scenario for row in panels[panel].values() for cell in row.values()}
        censored = _censored([scenarios[name] for name in shown], summary)
        body.append(Panel(", ".join(filter(None, [*title, censored])), rows))

    stubs = len(table.rows)
    align: list[Align] = ["left"] * stubs
    dividers = {stubs + k for k, key in enumerate(columns) if k and key[:-1] != columns[k - 1][:-1]}
    return Table(
        _header(study, table.rows, table.columns, columns),
        align + ["right"] * len(columns),
        body,
        f"Table {name}",
        table.caption,
        _notes(study, cells, summary),
        frozenset(dividers),
    )


def _stub(study: Study, dimension: str, level: str) -> str:
    """The column's heading names the factor already."""
    return level_label(study, dimension, level).removeprefix(f"{dimension} = ")


def _header(
    study: Study, stubs: Sequence[str], dimensions: Sequence[str], columns: Sequence[Key]
) -> list[list[Heading]]:
    def titles(column: Key) -> Key:
        parts = (
            metric(level).heading if name == "metric" else (level_label(study, name, level),)
            for name, level in zip(dimensions, column, strict=True)
        )
        return tuple(itertools.chain(*parts)) or ("",)

    stacks = [titles(column) for column in columns]
    depth = max(map(len, stacks))
    header = []
    for tier in range(1, depth + 1):
        names = (stub.capitalize() if len(stub) > 2 else stub for stub in stubs)
        corner = [Heading(name if tier == depth else "") for name in names]
        runs = itertools.groupby(stack[:tier] for stack in stacks)
        header.append(corner + [Heading(top[-1], len(list(run))) for top, run in runs])
    return [tier for tier in header if any(heading.text for heading in tier)]


def _entry(cell: Cell | None, summary: Summary) -> Entry:
    if cell is None:
        return Entry("")
    detail = [
        f"Ours {number(cell, cell.value, 1)}, standard error {number(cell, cell.se, 1)}, "
        f"from {cell.replicates} replicates" + (f" ({cell.failed} failed)." if cell.failed else ".")
    ]
    if cell.published is not None:
        detail += [
            f"Published {cell.published}, from {cell.published_replicates} replicates.",
            f"Chance and rounding allow a gap of {number(cell, cell.tolerance, 1)}: "
            f"{cell.verdict}.",
            *([f"See the note on {', '.join(cell.notes)}."] if cell.notes else []),
        ]
    bracketed = metric(cell.metric).statistic == "rsd"
    text, published = (
        f"({text})" if bracketed and text else text
        for text in (number(cell, cell.value), cell.published or "")
    )
    flagged = any(summary.notes[code].erratum for code in cell.notes)
    return Entry(text, cell.verdict, published, flagged, "\n".join(detail))


def _censored(scenarios: Sequence[Scenario], summary: Summary) -> str:
    ours = [f"{summary.censored[s.name]:.3f}" for s in scenarios if s.name in summary.censored]
    theirs = " or ".join(sorted({s.published_censoring for s in scenarios} - {""}))
    published = f" (published: {theirs})" if theirs else ""
    return f"censored share {span(sorted(ours))}{published}" if ours else ""


def span(ascending: Sequence[object]) -> str:
    """Write "a" for one value, and "a to b" for the ends of several."""
    first, last = ascending[0], ascending[-1]
    return f"{first}" if first == last else f"{first} to {last}"


def _notes(study: Study, cells: list[Cell], summary: Summary) -> list[str]:
    reference = level_label(study, "method", study.reference) if study.reference else ""
    meanings = dict.fromkeys(metric(c.metric).meaning.format(reference=reference) for c in cells)
    counts = span(sorted(cell.replicates for cell in cells))
    notes = [summary.notes[code] for code in sorted({c for cell in cells for c in cell.notes})]
    return [
        " ".join([*meanings, f"Replicates: {counts}."]),
        *(f"{'† ' if note.erratum else ''}{note.code}: {note.text}" for note in notes),
    ]
