"""The part of a report that is about real patients."""

import csv
from pathlib import Path

from surescreen.report.document import Entry, Item, Text, simple_table
from surescreen.study.config import Cohort
from surescreen.study.results import CohortResult, as_spreadsheet_text


def cohort_items(cohort: Cohort, result: CohortResult, ranking_file: str) -> list[Item]:
    """The cohort's size, and the features that each method keeps."""
    share = result.events / result.patients
    items: list[Item] = [
        Text(
            f"{result.patients} patients, of whom {result.events} ({share:.1%}) had the event, "
            f"and {len(result.features)} features. {cohort.description}"
        )
    ]
    for label, ranking in result.rankings.items():
        best = zip(ranking.columns[: ranking.kept], ranking.scores, strict=False)
        rows: list[list[Entry | str]] = [
            [str(rank), result.features[column - 1], f"{score:.4f}"]
            for rank, (column, score) in enumerate(best, 1)
        ]
        caption = f"The {ranking.kept} features that {label} keeps, from all patients."
        note = (
            "A ranking is no test of significance: a screen keeps this many features whether or "
            f"not any matters. All ranks are in {ranking_file}."
        )
        items.append(
            simple_table(
                {"Rank": "right", "Feature": "left", "Score": "right"}, rows, caption, [note]
            )
        )
    return items


def write_rankings(result: CohortResult, path: Path) -> None:
    """Write every feature's rank by every method."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["method", "feature", "rank", "score", "selected"])
        for label, ranking in result.rankings.items():
            for rank, (column, score) in enumerate(
                zip(ranking.columns, ranking.scores, strict=True), 1
            ):
                names = map(as_spreadsheet_text, (label, result.features[column - 1]))
                writer.writerow([*names, rank, score, rank <= ranking.kept])
