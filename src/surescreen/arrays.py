"""Array types, and the conversions and messages that all input checks share."""

import math
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def is_pandas(data: Any) -> bool:
    """Tell whether `data` is a Series or DataFrame, without paying to import pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(data, pandas.Series | pandas.DataFrame)


def listing(items: Iterable[Any], most: int = 5) -> str:
    """Quote the first few items for a message.

    >>> listing("abc", most=2)
    "'a', 'b' and 1 more"
    """
    shown = [repr(item.item() if isinstance(item, np.generic) else item) for item in items]
    rest = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def as_floats(data: Any, name: str, samples: Sequence[Any]) -> Floats:
    """Convert one number per sample to float64; missing values become NaN, text is refused."""
    if np.ma.isMaskedArray(data):
        data = np.array(data.tolist(), dtype=object)  # None where masked
    values = np.asarray(data)
    if values.dtype.kind in "biuf":
        return values.astype(np.float64)
    if values.dtype.kind not in "OUS":
        raise ValueError(f"{name} must hold real numbers, not {values.dtype}")
    import pandas as pd

    values = np.where(pd.isna(values), np.nan, values.astype(object))
    for sample, value in zip(samples, values, strict=True):
        if isinstance(value, str | bytes | complex) or not hasattr(value, "__float__"):
            raise ValueError(f"{name} must hold numbers, but sample {sample!r} has {value!r}")
    return values.astype(np.float64)


def require_count(name: str, value: Any, least: int = 1) -> None:
    """Refuse an argument that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")


def require_between(name: str, value: Any, low: float, high: float = math.inf) -> None:
    """Refuse an argument that is not a number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")


def require_flag(name: str, value: Any) -> None:
    """Refuse an argument that is neither True nor False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}")


def require_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    """Refuse an argument that is not one of its choices."""
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        raise ValueError(f"{name} must be one of {listing(choices, len(choices))}, not {value!r}")


def require_memory(size: int, work: str) -> None:
    """Refuse `work` that needs `size` bytes, if the machine or the container has fewer."""
    if size > 1 << 26 and size > (limit := _memory_limit()):
        raise ValueError(
            f"{work} needs about {size / 1e9:,.1f} GB of memory, but there are {limit / 1e9:,.1f} "
            "GB; first keep fewer features by a marginal method, which reads them in blocks"
        )


def _memory_limit() -> float:
    limits = [math.inf]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(ValueError, OSError):  # no such file, or "max"
            limits.append(int(Path("/sys/fs/cgroup", name).read_text()))
    return min(limits)
