"""`surescreen replay`."""

import json
import traceback
from pathlib import Path
from typing import Annotated, Any

import typer

from surescreen.cli.terminal import say
from surescreen.files.options import InputError


def command(
    study: Annotated[str, typer.Argument(help="The study's name.")],
    scenario: Annotated[str, typer.Argument(help="As in cells.csv, in quotes.")],
    replicate: Annotated[int, typer.Argument(min=1, help="Its number, from 1.")],
    configfile: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="As given to the workflow.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="If the workflow had another.")] = None,
    method: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="By default all of the scenario's.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write data.csv and results.json here.")
    ] = None,
) -> None:
    """Draw one replicate of a study again, and run its methods on it.

    A method that raises an error shows its traceback, and the exit status is then 1.
    """
    from surescreen.arrays import listing
    from surescreen.files.writing import csv_text, require_writable, write_files
    from surescreen.workflow.replay import find

    try:
        replay = find(study, scenario, configfile or (), seed)
    except ValueError as error:
        raise InputError(str(error)) from None
    if unknown := [label for label in method or () if label not in replay.methods]:
        raise InputError(f"no method {listing(unknown)}; there are {listing(replay.methods, 40)}")
    if out:
        require_writable(out, ["data.csv", "results.json"])
    results: dict[str, dict[str, Any]] = {}
    for label in method or replay.methods:
        try:
            results[label] = replay.measure(replicate, label)
        except Exception as error:
            results[label] = {"error": f"{type(error).__name__}: {error}"}
            typer.echo(traceback.format_exc(), err=True)
        shown = (f"{k} = {v}" for k, v in results[label].items() if not isinstance(v, list))
        typer.echo(f"{label}: {', '.join(shown)}")
    if out:
        sample = replay.scenario.replicate(replicate)
        columns: dict[str, Any] = {"y": sample.y.tolist()}
        if sample.event is not None:
            columns = {"time": sample.y.tolist(), "event": sample.event.astype(int).tolist()}
        columns |= {f"x{k}": values for k, values in enumerate(sample.X.T.tolist(), 1)}
        record = {"replicate": replicate, **replay.scenario.model_dump(), "results": results}
        texts = {"data.csv": csv_text(columns), "results.json": json.dumps(record, indent=1)}
        write_files(out, texts)
        say("Wrote", ", ".join(str(out / name) for name in texts))
    if any("error" in each for each in results.values()):
        raise typer.Exit(1)
