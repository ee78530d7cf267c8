"""`surescreen fit`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from surescreen.cli.flags import OUTCOME, Matrix, Outcomes, Seed, input_files, reads_files
from surescreen.cli.terminal import progress_bar, say, say_dataset
from surescreen.files.options import MODEL_FILE, Reading
from surescreen.report.analysis.phrases import count, first_few

DEFAULT_METHOD = "gibbs"
OUTPUTS = (MODEL_FILE, "coefficients.csv")


@reads_files("event_value", "censored_value")
def command(
    context: typer.Context,
    file: Matrix,
    *,
    out: Annotated[Path, Option(metavar="DIR", help="Folder for model.json and coefficients.csv.")],
    outcomes: Outcomes = None,
    response: Annotated[
        str,
        Option(metavar="COL", help="The column of numbers to predict.", rich_help_panel=OUTCOME),
    ],
    method: Annotated[
        str, Option(metavar="NAME", help="A predictor from `surescreen methods`.")
    ] = DEFAULT_METHOD,
    seed: Seed = 0,
    reading: Reading,
) -> None:
    """Fit a linear predictor of a numeric response, and save it for `surescreen predict`.

    `surescreen fit genes.csv --outcomes patients.csv --response dose --out model`
    """
    from surescreen.averaging.api import fit, option_names
    from surescreen.cli.record import run_record
    from surescreen.files.dataset import load_dataset
    from surescreen.files.features import in_memory
    from surescreen.files.model import coefficient_table, model_of
    from surescreen.files.writing import csv_text, json_text, require_writable, write_files

    inputs = input_files(file, outcomes, reading)
    method = method.lower()
    option_names(method)  # refuses an unknown method before the files are read
    require_writable(out, OUTPUTS, inputs.values())
    with progress_bar() as progress:
        progress.stage("Reading")
        data = load_dataset(
            file, outcomes, response=response, outcome="continuous", **asdict(reading)
        )
        progress.stage("Fitting")
        X = in_memory(data.X)
        fitted = fit(X, data.y, method=method, seed=seed)
        progress.stage("Writing")
        model = model_of(fitted, response, run_record(context, inputs, data))
        columns = coefficient_table(fitted, X)
        texts = json_text(model.model_dump()), csv_text(columns)
        write_files(out, dict(zip(OUTPUTS, texts, strict=True)))
    say_dataset(data)
    steps = f" in {count(fitted.steps, 'step')}" if fitted.steps is not None else ""
    leading = first_few(columns["feature"][: len(model.coefficients)])
    say(
        "Fitted",
        f"{fitted.method}{steps}: {leading or 'no feature helps, so it predicts the mean'}",
    )
    say("Wrote", ", ".join(str(out / name) for name in OUTPUTS))
