"""`surescreen predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from surescreen.cli.flags import Matrix, input_files, reads_files
from surescreen.cli.terminal import progress_bar, say, say_left_out
from surescreen.files.options import MODEL_FILE, Reading
from surescreen.report.analysis.phrases import count


@reads_files("event_value", "censored_value", "outcomes_sheet", "exclude")
def command(
    model: Annotated[Path, Argument(metavar="DIR", help="The folder that `surescreen fit` wrote.")],
    file: Matrix,
    *,
    out: Annotated[Path, Option(metavar="FILE", help="CSV file for the predictions.")],
    reading: Reading,
) -> None:
    """Predict the response of new samples. Features are matched by name.

    `surescreen predict model new-genes.csv --out predictions.csv`
    """
    from surescreen.files.model import predict_file, read_model
    from surescreen.files.writing import csv_text, require_writable, write_files

    inputs = [model, model / MODEL_FILE, *input_files(file, None, reading).values()]
    require_writable(out.parent, [out.name], inputs)
    with progress_bar() as progress:
        progress.stage("Predicting")
        saved = read_model(model)
        found = predict_file(saved, file, reading)
        text = csv_text({"sample": found.samples, "prediction": found.values.tolist()})
        write_files(out.parent, {out.name: text})
    say(
        "Model", f"{saved.method} for {saved.response}, {count(len(saved.coefficients), 'feature')}"
    )
    say_left_out("Dropped", "sample", found.dropped_samples)
    say_left_out("Left out", "column", found.set_aside)
    for note in found.notes:
        say("Note", note)
    say("Wrote", f"{out}, {count(len(found.samples), 'prediction')}")
