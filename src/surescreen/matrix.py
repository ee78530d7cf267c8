"""The feature matrix, validated once and never modified."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surescreen.arrays import as_floats, is_pandas


@dataclass(frozen=True)
class Matrix:
    """Numbers of any real type, shape (n, p), with the names of their rows and columns."""

    values: NDArray[Any]
    samples: Sequence[Any]
    features: Sequence[Any]
    has_ids: bool


def as_matrix(X: Any, name: str = "X") -> Matrix:
    """Check the shape and type of `X`. A numeric array is not copied.

    Parameters
    ----------
    X : array-like or DataFrame, shape (n, p)
        Samples in rows. A vector is one feature.
    name : str
        What messages call the argument.
    """
    if hasattr(X, "toarray"):
        raise ValueError(f"{name} is sparse; pass {name}.toarray()")
    matrix = _from_pandas(X) if is_pandas(X) else _from_array(X, name)
    if matrix.values.shape[1] == 0:
        raise ValueError(f"{name} has no features")
    return matrix


def _from_pandas(X: Any) -> Matrix:
    frame = X.to_frame() if X.ndim == 1 else X
    samples, features = frame.index.tolist(), frame.columns.tolist()
    if all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in set(frame.dtypes)):
        values = frame.to_numpy()
    elif all(kind.kind in "biuf" for kind in set(frame.dtypes)):
        values = frame.to_numpy(dtype=np.float64, na_value=np.nan)
    else:
        values = _stack((column for _, column in frame.items()), samples, features)
    return Matrix(values, samples, features, has_ids=True)


def _from_array(X: Any, name: str) -> Matrix:
    values = np.asanyarray(X)
    if values.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (samples, features), not {values.shape}")
    if values.ndim == 1:
        values = values[:, np.newaxis]
    samples, features = range(values.shape[0]), range(values.shape[1])
    if values.dtype.kind not in "biuf" or np.ma.is_masked(values):
        values = _stack(values.T, samples, features)
    return Matrix(np.asarray(values), samples, features, has_ids=False)


def _stack(columns: Any, samples: Sequence[Any], features: Sequence[Any]) -> NDArray[Any]:
    values = np.empty((len(samples), len(features)), order="F")
    for position, column in enumerate(columns):
        values[:, position] = as_floats(column, f"column {features[position]!r}", samples)
    return values
