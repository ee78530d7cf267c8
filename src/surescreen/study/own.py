"""Call a method that a user wrote: a function named "file.py:name" or "module:name"."""

import importlib.util
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

NEEDS_EVENT = "the times are censored, so the function needs a parameter `event`"
_folders: set[Path] = set()


@dataclass(frozen=True)
class OwnMethod:
    """The function, and keyword arguments for it."""

    function: str
    options: dict[str, Any] = field(default_factory=dict)

    def __call__(self, X: Any, y: Any, **offered: Any) -> Any:
        """Pass copies of the data, and of `offered` whatever the function has a parameter for."""
        function = load(self.function)
        parameters = inspect.signature(function).parameters
        if offered.get("event") is not None and "event" not in parameters:
            raise TypeError(NEEDS_EVENT)
        wanted = {
            name: value.copy() if isinstance(value, np.ndarray) else value
            for name, value in offered.items()
            if name in parameters
        }
        return function(np.array(X), np.array(y), **wanted | self.options)


@cache
def load(name: str) -> Callable[..., Any]:
    """Import the function. Code that cannot be imported stops the job, and is not cached."""
    source, _, function = name.rpartition(":")
    try:
        if not source.endswith(".py"):
            return resolve_name(name)
        path = Path(source).resolve()
        _import_beside(path.parent)
        specification = importlib.util.spec_from_file_location(f"own_{path.stem}", path)
        assert specification is not None
        sys.modules[specification.name] = module = importlib.util.module_from_spec(specification)
        # Compiled afresh, as Python's bytecode cache can miss an edit within the same second
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
        return getattr(module, function)
    except Exception as error:
        raise ImportError(f"{name} cannot be loaded: {error}") from error


def _import_beside(folder: Path) -> None:
    """Let the file import its neighbours, and not their namesakes beside an earlier method."""
    for name, module in list(sys.modules.items()):
        home = Path(getattr(module, "__file__", None) or "/").parent
        if home != folder and home in _folders:
            del sys.modules[name]
    _folders.add(folder)
    sys.path.insert(0, str(folder))
