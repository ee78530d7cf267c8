"""`surescreen screen`: read, screen, write and summarise."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import typer

from surescreen.arrays import listing
from surescreen.cli.flags import input_files
from surescreen.cli.record import run_record
from surescreen.cli.terminal import progress_bar, say, say_dataset
from surescreen.files.dataset import Dataset, load_dataset
from surescreen.files.options import InputError, Reading
from surescreen.files.writing import csv_text, json_text, require_writable, write_files
from surescreen.report.analysis.page import analysis_page
from surescreen.report.analysis.phrases import first_few
from surescreen.report.analysis.wording import (
    Analysis,
    covariates_phrase,
    cutoff_phrase,
    outcome_phrase,
    prediction_phrase,
    warnings,
)
from surescreen.screening.api import screen
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure
from surescreen.screening.result import ScreenResult

OUTPUTS = ("ranking.csv", "report.html", "run.json")
ROWS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Request:
    """The flags that are not arguments of `screen`."""

    file: Path
    outcomes: Path | None
    response: str | None
    time: str | None
    event: str | None
    adjust: list[str]
    folds: int | None
    reading: Reading


def run(context: typer.Context, request: Request, options: dict[str, Any], out: Path) -> None:
    """Do the command; `options` are the keyword arguments of `screen`."""
    inputs = input_files(request.file, request.outcomes, request.reading)
    _refuse_early(options)
    require_writable(out, OUTPUTS, inputs.values())
    with progress_bar() as progress:
        progress.stage("Reading")
        data = load_dataset(
            request.file,
            request.outcomes,
            response=request.response,
            time=request.time,
            event=request.event,
            adjust=request.adjust,
            outcome=options["outcome"],
            **asdict(request.reading),
        )
        progress.stage("Screening")
        result = _screen(data, options, progress.advance)
        validation = None
        if request.folds:
            progress.stage("Cross-validating")
            validation = _cross_validate(data, request.folds, options)
        progress.stage("Writing the report")
        record = run_record(context, inputs, data) | _findings(result, validation)
        analysis = Analysis(data, result, record, validation)
        texts = _ranking_csv(result), analysis_page(analysis), json_text(record)
        write_files(out, dict(zip(OUTPUTS, texts, strict=True)))
    _summarise(analysis, out)


def _refuse_early(options: dict[str, Any]) -> None:
    """A slip in a flag should not cost the wait for a large file."""
    if options["method"].lower() not in ("auto", *METHODS):
        choices = listing(METHODS, len(METHODS))
        raise InputError(f"--method {options['method']!r} is unknown; choose from {choices}")
    if options["fdr"] is not None:
        if options["size"] is not None:
            raise InputError("--size and --fdr are two ways to cut off; give only one")
        if not 0 < options["fdr"] < 1:
            raise InputError(f"--fdr must be between 0 and 1, such as 0.1, not {options['fdr']:g}")
        if options["permutations"] == 0:
            raise InputError("--fdr is estimated from permutations, so --permutations cannot be 0")


def _screen(data: Dataset, options: dict[str, Any], progress: Any) -> ScreenResult:
    method = METHODS.get(options["method"].lower())
    joint = options["sufficient"] or (method and method.joint)
    permutable = not joint and not Procedure(censoring=options["censoring"]).models_censoring
    only_for_figure = permutable and options["fdr"] is None and options["permutations"] is None
    count = _figure_permutations(*data.X.shape) if only_for_figure else options["permutations"]
    options = options | {"permutations": count or None}
    result = screen(data.X, data.y, data.event, adjust=data.adjust, progress=progress, **options)
    # So few permutations draw a curve, but give no q-value that one could quote.
    return replace(result, p_values=None, q_values=None) if only_for_figure else result


def _figure_permutations(n: int, p: int) -> int:
    """The comparison with chance pools all features, so many features need few permutations."""
    enough, affordable = min(max(25_000 // p, 25), 100), 40_000_000 // (n * p)
    return max(min(enough, affordable), 3)


def _cross_validate(data: Dataset, folds: int, options: dict[str, Any]) -> Any:
    from surescreen.prediction.validation import cross_validate  # scikit-learn is slow to load

    options = options | {"permutations": options["permutations"] or None}
    return cross_validate(data.X, data.y, data.event, folds=folds, adjust=data.adjust, **options)


def _ranking_csv(result: ScreenResult) -> Iterator[str]:
    """A million rows at once would take more memory than screening them did."""
    for start in range(0, len(result.ranking), ROWS_AT_ONCE):
        frame = replace(result, ranking=result.ranking[start : start + ROWS_AT_ONCE]).to_frame()
        frame["rank"] += start
        yield csv_text({name: column.tolist() for name, column in frame.items()}, start == 0)


def _findings(result: ScreenResult, validation: Any) -> dict[str, Any]:
    return {
        "method": result.method,
        "outcome": result.outcome,
        "classes": result.classes,
        "permutations": result.permutations,
        "censoring": result.censoring,
        "cross_validation": validation and _validation_record(validation),
        "selected": [result.features[position] for position in result.selected.tolist()],
    }


def _validation_record(validation: Any) -> dict[str, Any]:
    folds = {"kept": validation.scores, "random": validation.random_scores}
    return {"measure": validation.measure, "model": validation.model} | {
        name: [None if math.isnan(score) else score for score in scores.tolist()]
        for name, scores in folds.items()
    }


def _summarise(analysis: Analysis, out: Path) -> None:
    result, kept = analysis.result, analysis.record["selected"]
    say_dataset(analysis.data)
    say("Outcome", outcome_phrase(analysis))
    if analysis.data.adjust is not None:
        say("Adjusted", covariates_phrase(analysis))
    best = f": {first_few(kept)}" if kept else ""
    say("Kept", f"{len(kept):,} by {result.method}, {cutoff_phrase(analysis)}{best}")
    if analysis.validation:
        say("Predicts", prediction_phrase(analysis))
    for warning in warnings(analysis):
        say("Caution", warning)
    say("Wrote", ", ".join(str(out / name) for name in OUTPUTS))
