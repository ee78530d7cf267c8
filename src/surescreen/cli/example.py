"""`surescreen example`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from surescreen.cli.terminal import say
from surescreen.files.options import InputError


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Folder for the two files.")],
) -> None:
    """Write a real data set to try: 7,399 genes and the survival of 240 lymphoma patients.

    The data are from Rosenwald et al. (2002), by way of the SurvSet package.
    """
    from surescreen.datasets import load_dlbcl
    from surescreen.files.writing import csv_text, require_writable, write_files

    cohort = load_dlbcl()
    patients = [f"P{number:03}" for number in range(1, len(cohort.time) + 1)]
    genes = [name.removeprefix("num_") for name in cohort.X.columns]
    values = dict(zip(patients, cohort.X.to_numpy().tolist(), strict=True))
    status = ["dead" if event else "alive" for event in cohort.event]
    texts = {
        "genes.csv": csv_text({"gene": genes} | values),
        "patients.csv": csv_text(
            {"patient": patients, "years": cohort.time.tolist(), "status": status}
        ),
    }
    require_writable(folder, texts)
    matrix, sheet = paths = [folder / name for name in texts]
    for path in paths:
        if path.exists() and path.read_bytes() != texts[path.name].encode():
            raise InputError(f"{path} exists and would be replaced; choose another folder")
    write_files(folder, texts)
    say("Wrote", f"{matrix}, {sheet}")
    outcome = ["--outcomes", str(sheet), "--time", "years", "--event", "status"]
    words = ["surescreen", "screen", str(matrix), *outcome, "--out", str(folder / "results")]
    say("Next", shlex.join(words))
