"""The feature matrix, validated once, read a few columns at a time and never modified."""

import sys
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surescreen.arrays import Ints, as_floats, is_pandas, listing, require_memory

# Each read of a file or a sparse matrix has a fixed cost, so it should fetch this many values.
CHUNK_VALUES = 1 << 19


@dataclass(frozen=True)
class _Stream:
    """Columns that become an array only when they are read."""

    shape: tuple[int, int]
    read: Callable[[int, int], NDArray[Any]]


@dataclass(frozen=True)
class Matrix:
    """Numbers of any real type, shape (n, p), with the names of their rows and columns."""

    source: NDArray[Any] | _Stream
    samples: Sequence[Any]
    features: Sequence[Any]
    has_ids: bool

    @property
    def shape(self) -> tuple[int, int]:
        """(n, p)."""
        return self.source.shape[0], self.source.shape[1]

    @property
    def streamed(self) -> bool:
        """Whether reading columns takes work, as it does unless they are a view of an array."""
        return isinstance(self.source, _Stream)

    @property
    def chunk_width(self) -> int:
        """How many columns are worth reading at once."""
        return max(CHUNK_VALUES // max(self.shape[0], 1), 1)

    def columns(self, start: int, stop: int) -> NDArray[Any]:
        """Return adjacent columns, shape (n, at most stop - start), perhaps as a view."""
        if isinstance(self.source, _Stream):
            return self.source.read(start, min(stop, self.shape[1]))
        return self.source[:, start:stop]

    def take(self, positions: Ints) -> NDArray[Any]:
        """Return a copy of the columns at `positions`, shape (n, len(positions))."""
        if not isinstance(self.source, _Stream):
            # Indexing walks down columns. `take` walks along rows, but copies any other layout.
            by_row = self.source.flags.c_contiguous and self.source.flags.aligned
            return self.source.take(positions, axis=1) if by_row else self.source[:, positions]
        values = np.empty((self.shape[0], len(positions)), order="F")
        chunks = positions // self.chunk_width
        for chunk in np.unique(chunks):
            wanted = positions[chunks == chunk]
            first, last = int(wanted.min()), int(wanted.max())
            values[:, chunks == chunk] = self.columns(first, last + 1)[:, wanted - first]
        return values

    def subsample(self, rows: Ints) -> "Matrix":
        """Return the matrix of some of the samples, without copying it."""
        stream = _Stream((len(rows), self.shape[1]), lambda a, b: self.columns(a, b)[rows])
        return Matrix(stream, [self.samples[i] for i in rows.tolist()], self.features, self.has_ids)

    @cached_property
    def values(self) -> NDArray[Any]:
        """The whole matrix as an array, for work that cannot go column by column."""
        if not isinstance(self.source, _Stream):
            return self.source
        require_memory(8 * self.shape[0] * self.shape[1], "holding all features as one array")
        return self.take(np.arange(self.shape[1]))


def as_matrix(X: Any, name: str = "X") -> Matrix:
    """Check the shape and type of `X`. A numeric array is not copied, and nothing is made dense.

    Parameters
    ----------
    X : array-like, DataFrame, sparse matrix or lazy source, shape (n, p)
        Samples in rows. A vector is one feature. A lazy source has `shape`, returns an array for
        ``X[:, start:stop]``, and may name its rows and columns in `samples` and `features`.
    name : str
        What messages call the argument.
    """
    sparse = sys.modules.get("scipy.sparse")
    if isinstance(X, Matrix):
        matrix = X
    elif is_pandas(X):
        matrix = _from_pandas(X)
    elif sparse is not None and sparse.issparse(X):
        matrix = _from_sparse(X, name)
    elif _is_lazy(X):
        matrix = _from_lazy(X, name)
    else:
        matrix = _from_array(X, name)
    if matrix.shape[1] == 0:
        raise ValueError(f"{name} has no features")
    return matrix


def _from_pandas(X: Any) -> Matrix:
    frame = X.to_frame() if X.ndim == 1 else X
    samples, features = frame.index.tolist(), frame.columns.tolist()
    kinds = set(frame.dtypes)

    def convert(start: int, stop: int) -> NDArray[Any]:
        columns = (column for _, column in frame.iloc[:, start:stop].items())
        return _stack(columns, samples, features[start:stop])

    source: NDArray[Any] | _Stream
    if any(isinstance(kind, sys.modules["pandas"].SparseDtype) for kind in kinds):
        source = _Stream(frame.shape, _one_at_a_time(convert))
    elif all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in kinds):
        source = frame.to_numpy()
    elif all(kind.kind in "biuf" for kind in kinds):
        source = frame.to_numpy(dtype=np.float64, na_value=np.nan)
    else:
        source = convert(0, len(features))
    return Matrix(source, samples, features, has_ids=True)


def _from_sparse(X: Any, name: str) -> Matrix:
    if X.ndim > 2:
        raise ValueError(f"{name} must have shape (samples, features), not {X.shape}")
    if X.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {X.dtype}")
    by_column = (X.reshape(-1, 1) if X.ndim == 1 else X).tocsc()
    n, p = by_column.shape
    stream = _Stream((n, p), lambda start, stop: by_column[:, start:stop].toarray())
    return Matrix(stream, range(n), range(p), has_ids=False)


def _is_lazy(X: Any) -> bool:
    if isinstance(X, np.ndarray) or len(getattr(X, "shape", ())) != 2:
        return False
    # Tables of other libraries have a shape too, but may only convert as a whole.
    try:
        return not hasattr(X, "__array__") or isinstance(X[:, 0:1], np.ndarray)
    except (TypeError, KeyError):
        return False


def _from_lazy(X: Any, name: str) -> Matrix:
    n, p = map(int, X.shape)
    ids, names = getattr(X, "samples", None), getattr(X, "features", None)
    samples = range(n) if ids is None else list(ids)
    features = range(p) if names is None else list(names)
    if (len(samples), len(features)) != (n, p):
        raise ValueError(
            f"{name} has shape {(n, p)}, but names {len(samples)} samples "
            f"and {len(features)} features"
        )

    def read(start: int, stop: int) -> NDArray[Any]:
        values = np.asanyarray(X[:, start:stop])
        if values.shape != (n, stop - start):
            raise ValueError(
                f"{name}[:, {start}:{stop}] must have shape {(n, stop - start)}, not {values.shape}"
            )
        return _numbers(values, samples, features[start:stop])

    return Matrix(_Stream((n, p), _one_at_a_time(read)), samples, features, ids is not None)


def _one_at_a_time(read: Callable[[int, int], Any]) -> Callable[[int, int], Any]:
    """Guard a source that may not be safe to read from several threads."""
    lock = Lock()

    def locked(start: int, stop: int) -> Any:
        with lock:
            return read(start, stop)

    return locked


def _from_array(X: Any, name: str) -> Matrix:
    values = np.asanyarray(X)
    if values.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (samples, features), not {values.shape}")
    if values.ndim == 1:
        values = values[:, np.newaxis]
    samples, features = range(values.shape[0]), range(values.shape[1])
    return Matrix(_numbers(values, samples, features), samples, features, has_ids=False)


def _numbers(values: Any, samples: Sequence[Any], features: Sequence[Any]) -> NDArray[Any]:
    if values.dtype.kind not in "biuf" or np.ma.is_masked(values):
        return _stack(values.T, samples, features)
    return np.asarray(values)


def _stack(columns: Any, samples: Sequence[Any], features: Sequence[Any]) -> NDArray[Any]:
    values = np.empty((len(samples), len(features)), order="F")
    for position, column in enumerate(columns):
        values[:, position] = as_floats(column, f"column {features[position]!r}", samples)
    return values


def column_positions(features: Sequence[Any], names: Sequence[Any], argument: str) -> list[int]:
    """Find the columns that an `argument` names, or say which name is unknown or repeated."""
    # True and False would pass for the positions 1 and 0.
    if any(isinstance(name, bool | np.bool_) for name in names):
        raise ValueError(f"{argument} must be names or positions of columns, not True or False")
    if unknown := [name for name in names if features.count(name) != 1]:
        raise ValueError(f"{argument} must each name one column of X: {listing(unknown)}")
    return [features.index(name) for name in names]


def refuse_transposed(matrix: Matrix, y: Any) -> None:
    """Say so if `y` fits the columns of X and not its rows, as when genes are in rows."""
    n, p = matrix.shape
    if n == p or not isinstance(y, Sized) or getattr(y, "ndim", 1) == 0 or len(y) != p:
        return
    table: Any = y
    if not (matrix.has_ids and is_pandas(y)) or set(table.index).isdisjoint(matrix.samples):
        raise ValueError(
            f"y must have one value for each of the {n} samples in the rows of X, but has {p}, "
            "one for each column; if the samples are in the columns, pass X.T"
        )
