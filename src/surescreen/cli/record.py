"""The record of a run: enough to tell later what was done, and to which files."""

import hashlib
import platform
import shlex
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import typer

from surescreen import __version__
from surescreen.files.dataset import Dataset

FORMAT_VERSION = 1
_PACKAGES = ("numpy", "numba", "pandas", "pyarrow")


def run_record(context: typer.Context, inputs: Mapping[str, Path], data: Dataset) -> dict[str, Any]:
    """Describe the command, the software, the input files and what was read from them."""
    versions = {"surescreen": __version__, "Python": platform.python_version()}
    return {
        "format_version": FORMAT_VERSION,
        "command": shlex.join(["surescreen", *context.obj]),
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "versions": versions | {name: version(name) for name in _PACKAGES},
        "options": dict(sorted(context.params.items())),
        "inputs": {role: _identify(path) for role, path in inputs.items()},
        "samples": data.X.shape[0],
        "features": data.X.shape[1],
        "features_in": data.features_in,
        "event_coding": data.event_coding,
        "dropped_samples": data.dropped_samples,
        "dropped_features": data.dropped_features,
        "notes": data.notes,
    }


def _identify(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"path": str(path), "bytes": path.stat().st_size, "sha256": digest}
