"""Combine the built-in configuration with the user's, and check it before any job runs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from surescreen.arrays import listing
from surescreen.study.config import Settings
from surescreen.study.scenarios import at_key, natural


@dataclass(frozen=True)
class Configuration:
    """Checked settings, the studies that a plain run builds, and the files that defined each."""

    settings: Settings
    default_studies: list[str]
    origins: dict[str, str]
    folder: Path


def load(folder: Path, overrides: Mapping[str, Any], files: Sequence[Any] = ()) -> Configuration:
    """Read config.yaml and studies/*.yaml in `folder`, and lay the user's `overrides` on them.

    `files` are the names of the user's files, for messages.
    """
    users = ", ".join(map(str, files)) or "--config"
    # Through JSON all keys become text, so that a user's level 2 meets the built-in "2".
    overrides = json.loads(json.dumps(overrides, default=str))
    paths = {path.stem: path for path in sorted((folder / "studies").glob("*.yaml"))}
    merged = _read(folder / "config.yaml")
    merged["studies"] = {name: _read(path) for name, path in paths.items()}
    update_config(merged, overrides)
    own = overrides.get("studies") or {}
    with at_key(users if overrides else str(folder)), at_key(""):
        settings = Settings.model_validate(merged)
    with at_key(f"{users}: run"):
        if unknown := [name for name in settings.run or () if name not in settings.studies]:
            raise ValueError(f"no study {listing(unknown)}; there are {listing(settings.studies)}")
    origins = {name: str(path) for name, path in paths.items()}
    origins |= {name: f"{users}: studies.{name}" for name in own}
    default = settings.run or sorted(own or settings.studies, key=natural)
    return Configuration(settings, default, origins, folder)


def _read(path: Path) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return json.loads(json.dumps(yaml.load(path.read_bytes(), loader), default=str))
