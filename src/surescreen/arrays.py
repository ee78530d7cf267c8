"""Array types, and the conversions and messages that all input checks share."""

import sys
from collections.abc import Iterable, Sequence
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
