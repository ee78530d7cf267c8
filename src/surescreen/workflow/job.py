"""The command behind every rule: call one function, and publish its outputs only when whole.

The function's name and its settings come as JSON on standard input.
"""

import argparse
import gc
import json
import os
import sys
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", nargs="*", type=Path, default=[])
    parser.add_argument("--outputs", nargs="+", type=Path, required=True)
    arguments = parser.parse_args()
    # Imports make many lasting objects, which the collector would scan again and again.
    gc.set_threshold(200_000)
    run(**json.load(sys.stdin), inputs=arguments.inputs, outputs=arguments.outputs)
    # Tearing down numba and Arrow takes a tenth of a short job's time, and achieves nothing.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
