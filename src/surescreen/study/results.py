"""The stored summary of a study: all that its report needs to know of the simulations."""

import shutil
from pathlib import Path
from typing import Literal

from surescreen.files.writing import csv_text
from surescreen.study.model import Model
from surescreen.study.published import Note, Verdict

PERTURBATIONS = 200
# The method, in a cohort's cells, that draws its features at random
RANDOM = "(random)"
# The first five are of the supplement's protocol.
COHORT_METRICS = (
    *("C", "C_se", "C_lower", "C_upper", "logrank_p"),
    *("honest_C", "honest_p", "splits_C", "shared"),
)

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
    value: float | None = None
    se: float | None = None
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


class Comparison(Model):
    """A method against the best of the others, on the same replicates.

    `scenario` is empty for the mean over all of a table's scenarios.
    """

    table: str
    scenario: str
    method: str
    metric: str
    value: float
    best: str
    best_value: float
    se: float | None = None
    """Of the difference."""


class Timing(Model):
    """The median seconds of a replicate, for a method and those that ran `together` with it."""

    seconds: float
    together: int


class Kept(Model):
    """The features that a method keeps, best first: columns from 1, names and scores."""

    columns: list[int]
    names: list[str]
    scores: list[float]
    profile: dict[int, float]
    """The scores at some ranks among all features."""


class Prediction(Model):
    """How a Cox model on the kept features orders the test patients."""

    concordance: float | None = None
    se: float | None = None
    logrank_p: float | None = None
    high_risk: list[bool] = []
    dropped: list[str] = []
    undefined: str = ""
    """Why there is no concordance."""


class CohortResult(Model):
    """A cohort's main split. The predictions are by protocol, then by method."""

    patients: int
    events: int
    features: int
    left_out: list[str] = []
    test_time: list[float] = []
    test_event: list[bool] = []
    kept: dict[str, Kept]
    errors: dict[str, str] = {}
    """Of the methods that failed, and so keep nothing."""
    predictions: dict[str, dict[str, Prediction]] = {}
    versions: dict[str, str]


class CohortSummary(Model):
    """A cohort's results, or only the published genes if it has no data."""

    result: CohortResult | None = None
    published_genes: dict[str, list[int]] = {}
    cells: list[Cell] = []


class Summary(Model):
    """A study's cells, and the record of how they were made."""

    format: Literal[1] = 1
    study: str
    seed: int
    cells: list[Cell]
    """Of the simulations."""
    cohorts: dict[str, CohortSummary] = {}
    comparisons: list[Comparison] = []
    timings: dict[str, dict[str, Timing]] = {}
    """By scenario and method. Unlike the cells, they depend on the machine."""
    paths: dict[str, dict[str, list[float]]] = {}
    """By metric and by "scenario, method", the mean after each step."""
    notes: dict[str, Note]
    published_cells: int
    """How many numbers the supplement prints, whether or not this run covers them."""
    replicates: dict[str, int]
    censored: dict[str, float]
    """The achieved share of censored times, by scenario."""
    failures: list[Failure]
    versions: dict[str, list[str]]

    def cohort_cells(self) -> list[Cell]:
        return [cell for cohort in self.cohorts.values() for cell in cohort.cells]


def write_cells(inputs: list[Path], outputs: list[Path]) -> None:
    """Workflow job: gather the summaries' cells into one CSV file."""
    rows = []
    for summary in map(Summary.read, inputs):
        for cell in (*summary.cells, *summary.cohort_cells()):
            notes = [*cell.notes, *([f"{cell.failed} failed"] if cell.failed else [])]
            rows.append(cell.model_dump() | {"study": summary.study, "note": ";".join(notes)})
    text = csv_text({name: [row[name] for row in rows] for name in CSV_COLUMNS})
    outputs[0].write_text(text, encoding="utf-8", newline="")


def store(inputs: list[Path], outputs: list[Path]) -> None:
    """Workflow job: copy the summaries, and write their cells beside them."""
    for summary, copy in zip(inputs, outputs[:-1], strict=True):
        shutil.copyfile(summary, copy)
    write_cells(inputs, outputs[-1:])
