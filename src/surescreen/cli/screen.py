"""`surescreen screen`: its flags. The work is in `screen_run`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from surescreen.cli.flags import OUTCOME, Matrix, Outcomes, Seed, reads_files
from surescreen.files.options import Reading

_CUT, _METHOD = "Cut-off", "Method"


def _option(panel: str, text: str, metavar: str | None = None, least: int | None = None) -> object:
    return Option(help=text, metavar=metavar, rich_help_panel=panel, min=least)


@reads_files()
def command(
    context: typer.Context,
    file: Matrix,
    *,
    out: Annotated[
        Path, Option(metavar="DIR", help="Folder for ranking.csv, report.html and run.json.")
    ],
    outcomes: Outcomes = None,
    response: Annotated[
        str | None, _option(OUTCOME, "The column of a numeric response or of class labels.", "COL")
    ] = None,
    time: Annotated[str | None, _option(OUTCOME, "The column of survival times.", "COL")] = None,
    event: Annotated[
        str | None,
        _option(OUTCOME, "The column of their status: 0/1, 1/2, true/false or dead/alive.", "COL"),
    ] = None,
    outcome: Annotated[
        Literal["auto", "continuous", "classes"],
        _option(
            OUTCOME,
            "`continuous` or `classes`. By default, words or only two values are classes.",
            "KIND",
        ),
    ] = "auto",
    time_scale: Annotated[
        Literal["original", "transformed"],
        _option(OUTCOME, "`transformed` allows negative times, such as logarithms.", "SCALE"),
    ] = "original",
    adjust: Annotated[
        list[str] | None,
        _option(OUTCOME, "Rank by what features add to this covariate. Repeatable.", "COL"),
    ] = None,
    size: Annotated[
        int | None, _option(_CUT, "Keep the best K; by default n / ln n for n samples.", "K", 1)
    ] = None,
    fdr: Annotated[
        float | None, _option(_CUT, "Keep by this false discovery rate, such as 0.1.", "Q")
    ] = None,
    permutations: Annotated[
        int | None,
        _option(
            _CUT,
            "Permute the outcome B times for p-values and q-values. 0 also leaves the report's "
            "comparison with chance out.",
            "B",
            0,
        ),
    ] = None,
    stability: Annotated[
        int | None, _option(_CUT, "Count how often B half samples keep each feature.", "B", 1)
    ] = None,
    cross_validate: Annotated[
        int | None,
        _option(_CUT, "Report how well the kept features predict, in K folds.", "K", 2),
    ] = None,
    method: Annotated[
        str, _option(_METHOD, "One of `surescreen methods`; auto suits the outcome.", "NAME")
    ] = "auto",
    missing: Annotated[
        Literal["error", "pairwise"],
        _option(_METHOD, "`pairwise` scores each feature on the samples that have it.", "RULE"),
    ] = "error",
    sufficient: Annotated[
        Literal["one-stage", "two-stage"] | None,
        _option(
            _METHOD,
            "`one-stage` or `two-stage`: give the last places to features tied to the others.",
            "KIND",
        ),
    ] = None,
    censoring: Annotated[
        Literal["km", "km-sliced", "cox", "beran"],
        _option(
            _METHOD,
            "How weighted methods model censoring: `km`, `km-sliced`, `cox` or `beran`.",
            "MODEL",
        ),
    ] = "km",
    censoring_covariates: Annotated[
        list[str] | None,
        _option(_METHOD, "A feature that censoring depends on. Repeatable.", "NAME"),
    ] = None,
    published: Annotated[
        bool,
        Option(
            "--published",
            help="Use the paper's exact form, even if it depends on units or sign.",
            rich_help_panel=_METHOD,
        ),
    ] = False,
    threads: Annotated[
        int | None, Option(min=1, metavar="N", help="By default all cores; results are the same.")
    ] = None,
    seed: Seed = 0,
    reading: Reading,
) -> None:
    """Rank features by their association with an outcome, and write a report.

    `surescreen screen genes.csv --outcomes patients.csv --response dose --out results`

    `surescreen screen genes.csv --outcomes patients.csv --time months --event status
    --fdr 0.1 --out results`
    """
    from surescreen.cli.screen_run import Request, run

    request = Request(file, outcomes, response, time, event, adjust or [], cross_validate, reading)
    options = {
        "method": method,
        "size": size,
        "fdr": fdr,
        "permutations": permutations,
        "stability": stability,
        "outcome": outcome,
        "sufficient": sufficient,
        "censoring": censoring,
        "censoring_covariates": censoring_covariates or None,
        "published": published,
        "missing": missing,
        "time_scale": time_scale,
        "threads": threads,
        "seed": seed,
    }
    run(context, request, options, out)
