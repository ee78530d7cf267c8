"""A worker's side of every rule: call one function, and publish its outputs only when whole."""

import gc
import json
import os
import sys
import warnings
from pathlib import Path
from pkgutil import resolve_name
from typing import Any


def run(
    function: str,
    settings: dict[str, Any],
    inputs: list[Path],
    outputs: list[Path],
    stamped: bool = False,
) -> None:
    """Call ``function(inputs, outputs, **settings)`` on temporary paths, then rename them.

    With `stamped`, the last output is an empty file named by the job's key. It replaces the
    stamps beside it, and so tells which key the other outputs, whose names hold none, belong to.
    """
    files = outputs[:-1] if stamped else outputs
    drafts = [path.with_name(f".{os.getpid()}-{path.name}") for path in files]
    try:
        resolve_name(function)(inputs, drafts, **settings)
        for stale in outputs[-1].parent.iterdir() if stamped else ():
            stale.unlink()
        for draft, path in zip(drafts, files, strict=True):
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
    if stamped:
        outputs[-1].touch()


def serve() -> None:
    """Run the job on each line of standard input, and answer with a line once it has succeeded.

    An error ends the process, so that no later job meets what it left behind.
    """
    # Jobs must neither read the requests nor print among the answers.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    _redirect(os.devnull, "r", 0)
    # Imports make many lasting objects, which the collector would scan again and again.
    gc.set_threshold(200_000)
    for request in map(json.loads, requests):
        _redirect(request["log"], "w", 1, 2)
        inputs, outputs = ([*map(Path, request[key])] for key in ("inputs", "outputs"))
        with warnings.catch_warnings():  # or only the first job to meet a warning would log it
            run(**json.loads(request["call"]), inputs=inputs, outputs=outputs)
        _redirect(os.devnull, "w", 1, 2)
        print(file=answers, flush=True)
    # Tearing down numba and Arrow takes a tenth of a second, and achieves nothing.
    os._exit(0)


def _redirect(path: str, mode: str, *descriptors: int) -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    with Path(path).open(mode) as file:
        for descriptor in descriptors:
            os.dup2(file.fileno(), descriptor)


if __name__ == "__main__":
    serve()
