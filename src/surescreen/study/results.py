"""The stored summary of a study: all that its report needs to know of the simulations."""

import csv
from pathlib import Path
from typing import Literal

from surescreen.study.model import Model
from surescreen.study.published import Note

Verdict = Literal["agrees", "differs", "erratum", "unpublished"]

CSV_COLUMNS = (
    *("study", "table", "scenario", "method", "metric", "value", "se", "replicates"),
    *("published", "verdict", "note"),
)


class Cell(Model):
    """One number of a table. `value` and `se` are None if no replicate gave a result."""

    table: str
    scenario: str
    method: str
    metric: str
    value: float | None
    se: float | None
    replicates: int
    failed: int = 0
    verdict: Verdict = "unpublished"
    published: str | None = None
    published_replicates: int | None = None
    decimals: int | None = None
    tolerance: float | None = None
    notes: list[str] = []


class Failure(Model):
    """The replicates of a scenario on which a method raised an error."""

    scenario: str
    method: str
    replicates: list[int]
    first_error: str


class Summary(Model):
    """A study's cells, and the record of how they were made."""

    format: Literal[1] = 1
    study: str
    seed: int
    cells: list[Cell]
    notes: dict[str, Note]
    published_cells: int
    """How many numbers the supplement prints, whether or not this run covers them."""
    replicates: dict[str, int]
    censored: dict[str, float]
    """The achieved share of censored times, by scenario."""
    failures: list[Failure]
    versions: dict[str, list[str]]


class Ranking(Model):
    """All features best first, by their column from 1, and how many are kept."""

    columns: list[int]
    scores: list[float]
    kept: int


class CohortResult(Model):
    """A cohort's size, and each method's ranking."""

    patients: int
    events: int
    features: list[str]
    rankings: dict[str, Ranking]
    versions: dict[str, str]


def write_cells(inputs: list[Path], outputs: list[Path]) -> None:
    """Workflow job: gather the summaries' cells into one CSV file."""
    with outputs[0].open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        for summary in map(Summary.read, inputs):
            for cell in summary.cells:
                notes = [*cell.notes, *([f"{cell.failed} failed"] if cell.failed else [])]
                row = cell.model_dump() | {"study": summary.study, "note": ";".join(notes)}
                for label in ("table", "scenario", "method", "note"):
                    row[label] = as_spreadsheet_text(row[label])
                writer.writerow(row)


def as_spreadsheet_text(text: str) -> str:
    """Keep a spreadsheet from taking a label for a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
