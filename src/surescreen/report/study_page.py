"""One study's report."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from surescreen.arrays import listing
from surescreen.report import agreement, render
from surescreen.report.cell_tables import cell_table, span
from surescreen.report.cohorts import cohort_items, write_rankings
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
from surescreen.study.config import Study
from surescreen.study.layout import lay_out
from surescreen.study.results import CohortResult, Summary
from surescreen.study.scenarios import expand


def write_report(
    inputs: list[Path],
    outputs: list[Path],
    study: dict[str, Any],
    cohorts: list[str],
    figures: list[str],
) -> None:
    """Workflow job: write a study's report.

    The inputs are the summary, each cohort's result, and each figure as SVG and PDF. The outputs
    are the HTML, the LaTeX, each figure's PDF and each cohort's ranking.
    """
    config, sources, targets = Study.model_validate(study), iter(inputs[1:]), iter(outputs[2:])
    summary = Summary.read(inputs[0])
    results = {name: CohortResult.read(next(sources)) for name in cohorts}
    pictures = {}
    for name in figures:
        included = f"figures/{summary.study}-{name}.pdf"
        pictures[name] = Picture(next(sources), included, config.figures[name].caption)
        shutil.copyfile(next(sources), next(targets))
    for result in results.values():
        write_rankings(result, next(targets))
    keys = [path.stem for path in inputs[: 1 + len(cohorts)]]
    document = _document(config, summary, results, pictures, keys)
    outputs[0].write_text(render.html(document), encoding="utf-8")
    outputs[1].write_text(render.latex(document), encoding="utf-8")


def _document(
    study: Study,
    summary: Summary,
    cohorts: Mapping[str, CohortResult],
    pictures: Mapping[str, Picture],
    keys: list[str],
) -> Document:
    scenarios = expand(study)
    by_name = {scenario.name: scenario for scenario in scenarios}

    def figures_of(cohort: str | None) -> list[Item]:
        return [pictures[name] for name in pictures if study.figures[name].cohort == cohort]

    tables: list[Item] = [
        cell_table(study, name, layout, summary)
        for name, layout in lay_out(study, scenarios).items()
    ]
    sections = []
    if agreement.compared(summary):
        tables.insert(0, Legend())
        overview = agreement.breakdown(study, by_name, summary)
        sections += [
            Section("Agreement", overview + figures_of(None)),
            Section("Cells that differ", agreement.differences(study, by_name, summary)),
        ]
    else:
        tables += figures_of(None)
    sections.append(Section("Tables", tables))
    for name, result in cohorts.items():
        items = cohort_items(study.cohorts[name], result, f"{summary.study}-{name}.csv")
        sections.append(Section(study.cohorts[name].title, items + figures_of(name)))
    sections += [
        Section(
            "What was simulated" if scenarios else "Methods", describe(study, scenarios, summary)
        ),
        Section("Failed replicates", _failures(summary)),
        Section("Record", [_record(summary, cohorts, keys)]),
    ]
    opening = agreement.headline(summary) + ([Text(study.description)] if study.description else [])
    title = study.title or summary.study
    return Document(title, study.source, opening, [part for part in sections if part.items])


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
            {"Scenario": "prose", "Method": "left", "Failed": "right", "First error": "prose"}, rows
        )
    ]


def _record(summary: Summary, cohorts: Mapping[str, CohortResult], keys: list[str]) -> Item:
    versions = {package: set(found) for package, found in summary.versions.items()}
    for result in cohorts.values():
        for package, version in result.versions.items():
            versions.setdefault(package, set()).add(version)
    software = (f"{package} {' and '.join(sorted(found))}" for package, found in versions.items())
    rows: list[list[Entry | str]] = [["Seed", str(summary.seed)]]
    if counts := sorted(summary.replicates.values()):
        rows.append(["Replicates", f"{span(counts)} per scenario, {sum(counts)} in all"])
    rows += [["Software", ", ".join(software)], ["Result keys", ", ".join(keys)]]
    return simple_table({"Item": "left", "Value": "prose"}, rows)
