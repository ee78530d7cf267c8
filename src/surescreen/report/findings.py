"""A study's claims, and its paired comparisons."""

from collections.abc import Sequence

from surescreen.report.cell_tables import level_label, span
from surescreen.report.document import Align, Entry, Item, simple_table
from surescreen.study.claims import Value, decide
from surescreen.study.config import Study
from surescreen.study.metrics import metric
from surescreen.study.results import Comparison, Summary
from surescreen.study.scenarios import Scenario


def claims(study: Study, scenarios: Sequence[Scenario], summary: Summary) -> list[Item]:
    """Each claim, with its answer and the numbers behind that."""
    levels = {scenario.name: scenario.levels for scenario in scenarios}
    cells = [*summary.cells, *summary.cohort_cells()]
    rows: list[list[Entry | str]] = []
    for claim in study.claims:
        if decision := decide(claim, study, levels, cells):
            holds, values = decision
            evidence = "; ".join(
                f"{claim.values[name].label or name}: {_value(study, value)}"
                for name, value in sorted(values.items())
            )
            answer = Entry("holds", "holds") if holds else Entry("does not hold", "fails")
            rows.append([claim.text, answer, evidence])
        else:
            rows.append([claim.text, "undecided", "This run lacks the numbers."])
    columns: dict[str, Align] = {"Claim": "prose", "In this run": "left", "Evidence": "prose"}
    note = "Each answer is computed from this run's estimates; ± is one standard error."
    if counts := sorted(summary.replicates.values()):
        note += f" Replicates per scenario: {span(counts)}."
    return [simple_table(columns, rows, notes=[note])] if rows else []


def comparisons(study: Study, table: str, summary: Summary) -> list[Item]:
    """The paired differences that go with one table."""
    found = [comparison for comparison in summary.comparisons if comparison.table == table]
    if not found:
        return []
    timed = any(summary.timings[c.scenario][c.method].together == 1 for c in found if c.scenario)
    name, decimals = found[0].metric, metric(found[0].metric).decimals
    rows: list[list[Entry | str]] = [
        [
            each.scenario.partition(" ")[2] or each.scenario or Entry("Mean of all", "holds"),
            level_label(study, "method", each.method),
            f"{each.value:.{decimals}f}",
            level_label(study, "method", each.best),
            f"{each.value - each.best_value:+.{decimals}f}",
            "n/a" if each.se is None else f"{each.se:.{decimals}f}",
            *(_time(summary, found, each, method) for method in (each.method, each.best) if timed),
        ]
        for each in found
    ]
    columns: dict[str, Align] = {"Scenario": "prose", "Method": "left", name: "right"}
    columns["Best other"] = "left"
    columns |= dict.fromkeys(("Difference", "SE", *("ms", "Its ms") * timed), "right")
    note = (
        "The difference is from the best other method, on the same replicates. Picking the best of "
        "many leans slightly against the method."
    )
    if timed:
        note += (
            " Times are the median per replicate on the machine that ran it; ≤ marks the time of "
            "several methods that ran together."
        )
    return [simple_table(columns, rows, f"Paired differences for Table {table}.", [note])]


def _value(study: Study, value: Value) -> str:
    decimals = 3 if abs(value.value) <= 1 else 1
    error = "" if value.se is None else f" ± {value.se:.{decimals}f}"
    method = f" ({level_label(study, 'method', value.method)})" if value.method else ""
    return f"{value.value:.{decimals}f}{error}{method}"


def _time(summary: Summary, found: Sequence[Comparison], row: Comparison, method: str) -> str:
    names = (
        [row.scenario] if row.scenario else {c.scenario for c in found if c.method == row.method}
    )
    timings = [summary.timings[name][method] for name in sorted(names) if name]
    mean = 1000 * sum(timing.seconds for timing in timings) / len(timings)
    return f"{'≤ ' * any(timing.together > 1 for timing in timings)}{mean:,.1f}"
