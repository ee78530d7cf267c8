"""`surescreen reproduce`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from surescreen.workflow.project import PROJECT

SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def command(
    context: typer.Context,
    directory: Annotated[
        Path, typer.Option(metavar="DIR", help="Folder for results/, reports/ and logs/.")
    ],
    slurm: Annotated[bool, typer.Option("--slurm", help="Submit the jobs to SLURM.")] = False,
) -> None:
    """Regenerate the papers' tables and figures, or run your own study.

    Any other argument goes to Snakemake: a study's name, `--cores N`, `--configfile my.yaml`,
    `--config replicates=paper`. By default all cores are used.
    """
    options = ["--snakefile", str(PROJECT / "Snakefile"), "--directory", str(directory)]
    if slurm:
        options += ["--profile", str(PROJECT / "profiles" / "slurm")]
    elif not any(word.startswith(("-c", "--cores", "-j", "--jobs")) for word in context.args):
        options += ["--cores", "all"]
    # Replacing this process hands Snakemake the terminal's signals, and returns its exit status.
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *options, *context.args])
