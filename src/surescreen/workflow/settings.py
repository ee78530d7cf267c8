"""Combine the built-in configuration with the user's, and check it before any job runs."""

import copy
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from surescreen.arrays import listing
from surescreen.study.config import Settings, Study
from surescreen.study.scenarios import at_key, natural

_PATH_KEYS = {"function", "file", "matrix", "outcomes", "published"}


@dataclass(frozen=True)
class Configuration:
    """Checked settings, the studies that a plain run builds, and the files that defined each."""

    settings: Settings
    default_studies: list[str]
    origins: dict[str, str]
    folder: Path
    originals: dict[str, Study]
    """For a study that changes or extends a built-in one, that one as it was."""


def load(folder: Path, overrides: Mapping[str, Any], files: Sequence[Any] = ()) -> Configuration:
    """Read config.yaml and studies/*.yaml in `folder`, and lay the user's `overrides` on them.

    `files` are the user's files. A path in them is sought beside them first.
    """
    users = ", ".join(map(str, files)) or "--config"
    overrides = _locate(_textual(overrides), [Path(file).parent for file in reversed(files)])
    paths = {path.stem: path for path in sorted((folder / "studies").glob("*.yaml"))}
    merged, built_in = _read(folder / "config.yaml"), {k: _read(v) for k, v in paths.items()}
    own = overrides.pop("studies", None) or {}
    with at_key(f"{users}: studies"):
        if not isinstance(own, dict) or not all(isinstance(each, dict) for each in own.values()):
            raise ValueError("give each study's keys under its name")
    merged |= overrides | {"studies": dict(built_in)}
    originals = {}
    for name, changes in own.items():
        with at_key(f"{users}: studies.{name}.extends"):
            parent = changes.get("extends") or name
            if parent != name and parent not in list(built_in):
                raise ValueError(f"no study {parent!r}; there are {listing(built_in, 20)}")
        if parent in built_in:
            originals[name] = Study.model_validate(built_in[parent])
        merged["studies"][name] = _extend(built_in.get(parent, {}), changes)
    with at_key(users if overrides or own else str(folder)), at_key(""):
        settings = Settings.model_validate(merged)
    with at_key(f"{users}: run"):
        if unknown := [name for name in settings.run or () if name not in settings.studies]:
            raise ValueError(f"no study {listing(unknown)}; there are {listing(settings.studies)}")
    origins = {name: str(path) for name, path in paths.items()}
    origins |= {name: f"{users}: studies.{name}" for name in own}
    default = settings.run or sorted(own or settings.studies, key=natural)
    return Configuration(settings, default, origins, folder, originals)


def _extend(parent: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Merge changes into a study. New methods join the lists of methods that it already has."""
    study, methods = copy.deepcopy(parent), changes.get("methods")
    new = (
        [k for k in methods if k not in parent.get("methods", ())] if type(methods) is dict else []
    )
    for part in (*study.get("scenarios", {}).values(), *study.get("tables", {}).values()):
        for key in ("methods", "compare"):
            if part and part.get(key):
                part[key] = [*part[key], *sorted(new, key=natural)]
    if "only" in changes:
        study.pop("claims", None)  # they are about all of its scenarios
    _forget_replaced_laws(study, changes)
    update_config(study, changes)
    return study


def _forget_replaced_laws(study: dict[str, Any], changes: dict[str, Any]) -> None:
    """Another law of the covariates has other keys, so it must not be merged with the old one."""
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(study.get(key), dict):
            if change.get("law", study[key].get("law")) != study[key].get("law"):
                del study[key]
            else:
                _forget_replaced_laws(study[key], change)


def _locate(value: Any, folders: Sequence[Path], key: str = "") -> Any:
    """Rewrite paths relative to the working directory, so that moving both keeps the cache."""
    if isinstance(value, dict) and key != "options":
        return {name: _locate(each, folders, name) for name, each in value.items()}
    if key in _PATH_KEYS and isinstance(value, str):
        path, colon, name = value.rpartition(":") if key == "function" else (value, "", "")
        for found in filter(Path.is_file, (folder / path for folder in folders)):
            return f"{os.path.relpath(found.resolve())}{colon}{name}"
    return value


def _textual(data: Any) -> Any:
    # Through JSON all keys become text, so that a user's level 2 meets the built-in "2".
    return json.loads(json.dumps(data, default=str))


def _read(path: Path) -> dict[str, Any]:
    return _textual(yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
