"""Does it reproduce? Counts of verdicts, and what the cells that differ have in common."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from surescreen.report.cell_tables import level_label, number, span
from surescreen.report.document import Align, Entry, Item, Table, Text, simple_table
from surescreen.study.config import Study
from surescreen.study.metrics import metric
from surescreen.study.results import Cell, Summary
from surescreen.study.scenarios import Scenario

COUNT_COLUMNS: dict[str, Align] = dict.fromkeys(
    ("Cells", "Agree", "Differ", "Errata", "Share that agrees"), "right"
)
RULE = (
    "A cell agrees when our value is within three standard errors of the published one, counting "
    "the Monte Carlo error of both runs, plus half a unit of the last printed digit. Chance alone "
    "fails a few cells in a thousand. A cell that does not agree counts as an erratum when the "
    "printed number is defective on the supplement's own evidence."
)
FEW = (
    "Our errors are wide, which makes agreement easy, and are themselves rough. For a real test, "
    "run with --config replicates=paper."
)
MOST_LISTED = 25


def compared(summary: Summary) -> list[Cell]:
    """The cells that have a published value."""
    return [cell for cell in summary.cells if cell.published is not None]


def short_of_replicates(summary: Summary) -> list[Cell]:
    """The cells for which we ran fewer replicates than the paper did."""
    return [c for c in summary.cells if c.replicates + c.failed < (c.published_replicates or 0)]


def counts(cells: Sequence[Cell]) -> list[Entry | str]:
    """One row under COUNT_COLUMNS."""
    verdicts = Counter(cell.verdict for cell in cells)
    share = verdicts["agrees"] / len(cells)
    tallies = [len(cells), verdicts["agrees"], verdicts["differs"], verdicts["erratum"]]
    return [*map(str, tallies), Entry(f"{share:.1%}", bar=share)]


def headline(summary: Summary) -> list[Item]:
    """The answer in a sentence, and whatever weakens it."""
    items: list[Item] = []
    if cells := compared(summary):
        agree = sum(cell.verdict == "agrees" for cell in cells)
        text = f"{agree} of {len(cells)} published cells agree ({agree / len(cells):.1%})."
        if uncovered := summary.published_cells - len(cells):
            text += f" Another {uncovered} are not part of this run."
        items.append(Text(text, "lead"))
    if real := [cell for cell in summary.cohort_cells() if cell.published is not None]:
        by_table = (
            f"{sum(cell.verdict == 'agrees' for cell in members)} of {len(members)} in Table {name}"
            for name, members in _grouped(real, lambda cell: cell.table).items()
        )
        items.append(Text(f"On real patients, these agree: {'; '.join(by_table)}."))
    if short := short_of_replicates(summary):
        ours = span(sorted(cell.replicates + cell.failed for cell in short))
        theirs = span(sorted(cell.published_replicates or 0 for cell in short))
        items.append(Text(f"Few replicates: {ours}, where the paper has {theirs}. {FEW}", "notice"))
    if failed := sum(len(failure.replicates) for failure in summary.failures):
        notice = (
            f"A method raised an error {failed} times. Those replicates were not redrawn: the "
            "method's cells rest on the others. The study's page lists the errors."
        )
        items.append(Text(notice, "notice"))
    return items


def tally(title: str, cells: Sequence[Cell], group: Callable[[Cell], str]) -> Table:
    """Count the verdicts in each group of cells."""
    rows = [[name, *counts(members)] for name, members in _grouped(cells, group).items()]
    return simple_table({title: "left", **COUNT_COLUMNS}, rows)


def breakdown(study: Study, scenarios: Mapping[str, Scenario], summary: Summary) -> list[Item]:
    """Agreement by table and by how well the design is known."""
    cells = [cell for cell in compared(summary) if not study.methods[cell.method].count_apart]
    apart = [cell for cell in compared(summary) if study.methods[cell.method].count_apart]
    names = ", ".join(dict.fromkeys(level_label(study, "method", cell.method) for cell in apart))
    items: list[Item] = [Text(RULE)]
    if apart:
        items.append(Text(f"The total above includes {names}, which this section counts apart."))
    items.append(tally("Table", cells, lambda cell: f"Table {cell.table}"))
    if any(scenario.basis for scenario in scenarios.values()):
        items.append(tally("Design", cells, lambda c: scenarios[c.scenario].basis or "unmarked"))
    if apart:
        items.append(
            tally("Counted apart", apart, lambda c: level_label(study, "method", c.method))
        )
    shares = [cell for cell in cells if metric(cell.metric).statistic == "proportion"]
    if inner := [cell for cell in shares if 0.02 <= float(cell.published or 0) <= 0.98]:
        agree = sum(cell.verdict == "agrees" for cell in inner)
        items.append(
            Text(
                f"Shares near 0 or 1 agree easily. Of the {len(inner)} published shares from 0.02 "
                f"to 0.98, {agree} agree ({agree / len(inner):.1%})."
            )
        )
    return items


def differences(study: Study, scenarios: Mapping[str, Scenario], summary: Summary) -> list[Item]:
    """Where the cells that differ gather, and the widest gaps."""
    cells = compared(summary)
    differing = [cell for cell in cells if cell.verdict == "differs"]
    if not differing:
        return []
    items: list[Item] = []
    if common := _in_common(study, scenarios, cells):
        columns: dict[str, Align] = {"Cells with": "left", "Our value is": "left", **COUNT_COLUMNS}
        caption = "What they have in common: the groups with most differing cells beyond their due."
        items.append(simple_table(columns, common, caption))
    differing.sort(key=_excess, reverse=True)
    rows: list[list[Entry | str]] = [
        [
            cell.table,
            cell.scenario.partition(" ")[2] or cell.scenario,
            level_label(study, "method", cell.method),
            cell.metric,
            number(cell, cell.value),
            cell.published or "",
            number(cell, cell.tolerance, 1),
        ]
        for cell in differing[:MOST_LISTED]
    ]
    columns = {"Table": "left", "Scenario": "prose", "Method": "left", "Metric": "left"}
    columns |= dict.fromkeys(("Ours", "Published", "Allowed gap"), "right")
    which = "All" if len(differing) <= MOST_LISTED else f"The {MOST_LISTED} clearest of the"
    return [*items, simple_table(columns, rows, f"{which} {len(differing)} cells that differ.")]


def _grouped(cells: Sequence[Cell], group: Callable[[Cell], str]) -> dict[str, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[group(cell)].append(cell)
    return groups


def _gap(cell: Cell) -> float:
    return float("-inf") if cell.value is None else cell.value - float(cell.published or 0)


def _excess(cell: Cell) -> float:
    return abs(_gap(cell)) / (cell.tolerance or 1.0)


def _in_common(
    study: Study, scenarios: Mapping[str, Scenario], cells: Sequence[Cell]
) -> list[list[Entry | str]]:
    """Pick groups one by one, each the most over-represented among the cells not yet covered."""
    groups: dict[str, list[int]] = defaultdict(list)
    for position, cell in enumerate(cells):
        levels = {"method": cell.method, **scenarios[cell.scenario].levels}
        traits = [level_label(study, *pair) for pair in levels.items() if pair[0] != "group"]
        traits.append(cell.metric)
        for first, trait in enumerate(traits):
            for name in (trait, *(f"{trait}; {other}" for other in traits[first + 1 :])):
                groups[name].append(position)
    remaining = {position: cell.verdict == "differs" for position, cell in enumerate(cells)}
    rows: list[list[Entry | str]] = []
    while len(rows) < 8 and remaining:
        usual = sum(remaining.values()) / len(remaining)
        surplus = {
            name: sum(remaining[k] - 2 * usual for k in members if k in remaining)
            for name, members in groups.items()
        }
        name = max(surplus, key=surplus.__getitem__)
        if surplus[name] < 3:
            break
        members = [cells[position] for position in groups[name]]
        gaps = [_gap(cell) for cell in members if cell.verdict == "differs"]
        higher = sum(gap > 0 for gap in gaps)
        rows.append([name, f"higher in {higher}, lower in {len(gaps) - higher}", *counts(members)])
        for position in groups[name]:
            remaining.pop(position, None)
    return rows
