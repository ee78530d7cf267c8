"""One study's report."""

import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from surescreen.arrays import listing
from surescreen.report import agreement, findings, render
from surescreen.report.cell_tables import cell_table, span
from surescreen.report.cohorts import cohort_items
from surescreen.report.definitions import describe
from surescreen.report.document import (
    Document,
    Entry,
    Item,
    Legend,
    Picture,
    Section,
    Text,
    simple_table,
)
from surescreen.study.config import Figure, Study
from surescreen.study.layout import Layout, figures_of, lay_out
from surescreen.study.results import Summary
from surescreen.study.scenarios import Scenario, cohorts_of, expand


def write_report(
    inputs: list[Path], outputs: list[Path], study: dict[str, Any], ranks: list[str]
) -> None:
    """Workflow job: write a study's report.

    The inputs are the summary, each figure as SVG and PDF, and the ranks of the cohorts named in
    `ranks`. The outputs are the HTML, the LaTeX, and copies of those PDFs and ranks.
    """
    config, sources, targets = Study.model_validate(study), iter(inputs[1:]), iter(outputs[2:])
    summary, scenarios = Summary.read(inputs[0]), expand(config)
    layouts = lay_out(config, scenarios)
    pictures = []
    for name, figure in figures_of(config, layouts).items():
        title = f"Figure {figure.number}" if figure.number else ""
        included = f"figures/{summary.study}-{name}.pdf"
        pictures.append((figure, Picture(next(sources), included, figure.caption, title)))
        shutil.copyfile(next(sources), next(targets))
    for source, target in zip(sources, targets, strict=True):
        shutil.copyfile(source, target)
    sections = _sections(config, scenarios, layouts, summary, pictures, ranks)
    sections.append(Section("Record", [_record(summary, inputs[0].stem)]))
    opening = [*agreement.headline(summary), *findings.claims(config, scenarios, summary)]
    opening += [Text(config.description)] if config.description else []
    document = Document(config.title or summary.study, config.source, opening, sections)
    outputs[0].write_text(render.html(document), encoding="utf-8")
    outputs[1].write_text(render.latex(document), encoding="utf-8")


def _sections(
    study: Study,
    scenarios: list[Scenario],
    layouts: Mapping[str, Layout],
    summary: Summary,
    pictures: list[tuple[Figure, Picture]],
    ranks: Collection[str],
) -> list[Section]:
    def figures(**about: str | None) -> list[Item]:
        return [
            picture
            for figure, picture in pictures
            if all(getattr(figure, key) == value for key, value in about.items())
        ]

    tables: list[Item] = []
    for name, layout in layouts.items():
        if not any(cell.table == name for cell in summary.cells):
            tables.append(Text(f"Table {name} is empty: its methods lack its metrics.", "notice"))
            continue
        tables += [cell_table(study, name, layout, summary), *figures(kind="methods", table=name)]
        tables += findings.comparisons(study, name, summary)
    sections, by_name = [], {scenario.name: scenario for scenario in scenarios}
    if agreement.compared(summary):
        tables.insert(0, Legend())
        overview = agreement.breakdown(study, by_name, summary)
        sections += [
            Section("Agreement", overview + figures(kind="agreement")),
            Section("Cells that differ", agreement.differences(study, by_name, summary)),
        ]
    sections.append(Section("Tables", tables + figures(kind="steps")))
    for name, cohort in cohorts_of(study).items():
        file = f"{summary.study}-{name}.csv" if name in ranks else ""
        items = cohort_items(study, cohort, summary.cohorts[name], file)
        sections.append(Section(cohort.title or name, items + figures(cohort=name)))
    title = "What was simulated" if scenarios else "Methods"
    sections.append(Section(title, describe(study, scenarios, summary)))
    sections.append(Section("Failed replicates", _failures(summary)))
    return [section for section in sections if section.items]


def _failures(summary: Summary) -> list[Item]:
    rows: list[list[Entry | str]] = [
        [
            failure.scenario,
            failure.method,
            f"{len(failure.replicates)} of {summary.replicates[failure.scenario]}",
            f"Replicate {listing(failure.replicates)}. {failure.first_error}",
        ]
        for failure in summary.failures
    ]
    if not rows:
        return []
    return [
        simple_table(
            {"Scenario": "prose", "Method": "left", "Failed": "right", "First error": "prose"},
            rows,
            notes=["`surescreen replay` runs any one replicate again, and shows the traceback."],
        )
    ]


def _record(summary: Summary, key: str) -> Item:
    software = (f"{package} {' and '.join(found)}" for package, found in summary.versions.items())
    rows: list[list[Entry | str]] = [["Seed", str(summary.seed)]]
    if counts := sorted(summary.replicates.values()):
        rows.append(["Replicates", f"{span(counts)} per scenario, {sum(counts)} in all"])
    rows += [["Software", ", ".join(software)], ["Summary", key]]
    return simple_table({"Item": "left", "Value": "prose"}, rows)
