"""The software versions that results record."""

import platform
from importlib.metadata import version


def versions(*packages: str) -> dict[str, str]:
    """Return the versions of Python, of the packages behind every result, and of `packages`."""
    names = ("surescreen", "numpy", "numba", *packages)
    return {"Python": platform.python_version()} | {name: version(name) for name in names}
