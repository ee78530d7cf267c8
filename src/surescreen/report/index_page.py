"""The page that answers "does it reproduce?" for all studies."""

from pathlib import Path

from surescreen.report import agreement, render
from surescreen.report.cell_tables import span
from surescreen.report.document import Align, Document, Entry, Item, Section, Text, simple_table
from surescreen.study.results import Summary


def write_index(
    inputs: list[Path], outputs: list[Path], studies: dict[str, dict[str, str]]
) -> None:
    """Workflow job: write index.html from the summaries. `studies` has each title and source."""
    summaries = [Summary.read(path) for path in inputs]
    reproduced: list[list[Entry | str]] = []
    others: list[list[Entry | str]] = []
    sections = []
    for summary in summaries:
        about = studies[summary.study]
        link = Entry(about["title"] or summary.study, link=f"{summary.study}.html")
        if cells := agreement.compared(summary):
            replicates = span(sorted(summary.replicates.values()))
            reproduced.append([link, replicates, *agreement.counts(cells)])
            by_table = agreement.tally("All methods", cells, lambda cell: f"Table {cell.table}")
            items = [Text(about["source"]), *agreement.headline(summary), by_table]
            sections.append(Section(link.text, items))
        else:
            failed = sum(len(failure.replicates) for failure in summary.failures)
            others.append([link, f"{failed} failed replicates" if failed else ""])
    built = {summary.study for summary in summaries}
    others += [
        [about["title"] or name, f"Not built with these settings; run snakemake {name}"]
        for name, about in studies.items()
        if name not in built
    ]
    opening: list[Item] = [Text("No study in this run has published numbers to compare with.")]
    if reproduced:
        columns: dict[str, Align] = {"Supplement": "left", "Replicates": "right"}
        opening = [simple_table(columns | agreement.COUNT_COLUMNS, reproduced)]
        if any(agreement.short_of_replicates(summary) for summary in summaries):
            opening.append(Text(f"This run has few replicates. {agreement.FEW}", "notice"))
        opening.append(Text(agreement.RULE))
    if others:
        sections.append(
            Section("Other studies", [simple_table({"Study": "left", "": "prose"}, others)])
        )
    subtitle = "Published simulation results, regenerated and checked cell by cell"
    document = Document("Does it reproduce?", subtitle, opening, sections, is_index=True)
    outputs[0].write_text(render.html(document), encoding="utf-8")
