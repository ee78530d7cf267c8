"""Read columns of a matrix where they lie, in either memory order."""

import math

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel, prefetch

_LINE_BYTES = 64
# Pieces of rows are fetched this many rows before they are read.
_ROWS_AHEAD = 16
# The processor learns by itself to fetch the rest of a longer piece.
_MOST_BYTES_AHEAD = 1024


def compiled_type(values: np.ndarray) -> np.ndarray:
    """Convert all but native floats, so that the kernels are compiled for few types."""
    native = values.dtype in (np.float64, np.float32) and values.flags.aligned
    return values if native else values.astype(np.float64)


@kernel
def _fetch_row(values: np.ndarray, row: int) -> None:
    """Start to load a row of a narrow view: the processor cannot guess where the next one is."""
    start = np.int64(values.ctypes.data) + row * values.strides[0]
    length = min(values.shape[1] * values.itemsize, _MOST_BYTES_AHEAD)
    for line in range(start & -_LINE_BYTES, start + length, _LINE_BYTES):
        prefetch(line)  # type: ignore[call-arg]


@kernel
def gather(values: np.ndarray, rows: Ints) -> Floats:
    """Return values[rows].T as contiguous doubles, shape (m, len(rows))."""
    n, m = len(rows), values.shape[1]
    gathered = np.empty((m, n))
    if abs(values.strides[0]) <= abs(values.strides[1]):
        column = np.empty(values.shape[0])
        for j in range(m):
            for i in range(len(column)):  # in order, which the prefetcher can follow
                column[i] = values[i, j]
            for i in range(n):
                gathered[j, i] = column[np.uint64(rows[i])]
        return gathered
    # Eight rows at a time fill a cache line of the result.
    for first in range(0, n - 7, 8):
        for i in range(first + _ROWS_AHEAD, min(first + _ROWS_AHEAD + 8, n)):
            _fetch_row(values, rows[i])
        a, b, c, d, e, f, g, h = rows[first : first + 8]
        for j in range(m):
            line = gathered[j, first:]
            line[0], line[1], line[2] = values[a, j], values[b, j], values[c, j]
            line[3], line[4], line[5] = values[d, j], values[e, j], values[f, j]
            line[6], line[7] = values[g, j], values[h, j]
    for i in range(n - n % 8, n):
        for j in range(m):
            gathered[j, i] = values[rows[i], j]
    return gathered


@kernel
def correlations(values: np.ndarray, y: Floats) -> Floats:
    """Correlate each column with a standardised y, in one pass and without a copy.

    A column that is constant, not finite, or so extreme that its squares are unreliable gives
    NaN. Both memory orders add the same terms in the same order, so they agree to the last bit.
    """
    n, m = values.shape
    by_column = abs(values.strides[0]) <= abs(values.strides[1])
    sums = _sums_down(values, y) if by_column else _sums_across(values, y)
    result = np.empty(m)
    for j in range(m):
        spread = sums[1, j] - sums[0, j] * sums[0, j] / n
        result[j] = sums[2, j] / math.sqrt(n * spread) if 1e-200 < spread < 1e200 else np.nan
    return result


@kernel
def _add(sums: tuple[float, float, float], d: float, y: float) -> tuple[float, float, float]:
    """Extend the sums of d, d^2 and d y, where d is a value less the first in its column."""
    return sums[0] + d, sums[1] + d * d, sums[2] + d * y


@kernel
def _sums_down(values: np.ndarray, y: Floats) -> Floats:
    """Follow four columns at once, so that no addition waits for the one before it."""
    n, m = values.shape
    sums = np.empty((3, m))
    for a in range(0, m, 4):
        b, c, d = min(a + 1, m - 1), min(a + 2, m - 1), min(a + 3, m - 1)
        xa, xb, xc, xd = values[:, a], values[:, b], values[:, c], values[:, d]
        oa, ob, oc, od = np.float64(xa[0]), np.float64(xb[0]), np.float64(xc[0]), np.float64(xd[0])
        sa = sb = sc = sd = (0.0, 0.0, 0.0)
        for i in range(n):
            sa, sb = _add(sa, xa[i] - oa, y[i]), _add(sb, xb[i] - ob, y[i])
            sc, sd = _add(sc, xc[i] - oc, y[i]), _add(sd, xd[i] - od, y[i])
        for k in range(3):
            sums[k, a], sums[k, b], sums[k, c], sums[k, d] = sa[k], sb[k], sc[k], sd[k]
    return sums


@kernel
def _sums_across(values: np.ndarray, y: Floats) -> Floats:
    """Add four rows at a time to the sums of all columns, with SIMD."""
    n, m = values.shape
    sums = np.zeros((3, m))
    totals, squares, products = sums[0], sums[1], sums[2]
    origin = values[0].astype(np.float64)
    for i in range(0, n - 3, 4):
        for later in range(i + _ROWS_AHEAD, min(i + _ROWS_AHEAD + 4, n)):
            _fetch_row(values, later)
        # No copy is made of a row that is contiguous, but the compiler learns that it is.
        a, b = np.ascontiguousarray(values[i]), np.ascontiguousarray(values[i + 1])
        c, d = np.ascontiguousarray(values[i + 2]), np.ascontiguousarray(values[i + 3])
        ya, yb, yc, yd = y[i], y[i + 1], y[i + 2], y[i + 3]
        for j in range(m):
            own, first = (totals[j], squares[j], products[j]), origin[j]
            own = _add(_add(own, a[j] - first, ya), b[j] - first, yb)
            own = _add(_add(own, c[j] - first, yc), d[j] - first, yd)
            totals[j], squares[j], products[j] = own
    for i in range(n - n % 4, n):
        for j in range(m):
            own = (totals[j], squares[j], products[j])
            totals[j], squares[j], products[j] = _add(own, values[i, j] - origin[j], y[i])
    return sums
