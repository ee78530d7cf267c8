"""Columns of any offset and scale, turned into rows of unit length."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.kernels.compile import kernel, reducing_kernel

# Columns copied together, so that each cache line of a row-major matrix is read once.
_TILE = 16


@kernel
def unit_rows(X: Floats, centre: bool, Z: Floats) -> tuple[Floats, Floats, Flags]:
    """Write the columns of X (n, p) to the rows of Z (p, n), at unit length.

    Return the mean taken from each column, its length after that, and whether it is constant.
    The length is NaN for a column that is not finite.
    """
    n, p = X.shape
    means, lengths, constant = np.empty(p), np.empty(p), np.empty(p, np.bool_)
    bits = Z.view(np.int64)
    for start in range(0, p, _TILE):
        stop = min(start + _TILE, p)
        _transpose(X, start, stop, Z)
        for j in range(start, stop):
            z, largest, repeats = Z[j], 1 << 52, 0
            for i in range(n):
                largest = max(largest, bits[j, i] & 0x7FF0000000000000)
                repeats += z[i] == z[0]
            # A power of two scales exactly, and keeps the squares from overflowing or vanishing.
            unit = np.int64(largest).view(np.float64)
            scale = 1.0 / unit
            origin = z[0] * scale if centre else 0.0
            for i in range(n):
                z[i] = z[i] * scale - origin
            mean = _total(z) / n if centre else 0.0
            length = math.sqrt(_squares_about(z, mean))
            factor = 1.0 / length if length > 0 else 0.0
            for i in range(n):
                z[i] = (z[i] - mean) * factor
            means[j], lengths[j], constant[j] = (origin + mean) * unit, length * unit, repeats == n
    return means, lengths, constant


@kernel
def _transpose(X: Floats, start: int, stop: int, Z: Floats) -> None:
    columns = range(np.uint64(start), np.uint64(stop))  # unsigned, or each is tested for < 0
    if X.strides[0] <= X.strides[1]:
        for j in columns:
            for i in range(len(X)):
                Z[j, i] = X[i, j]
    else:
        for i in range(len(X)):
            for j in columns:
                Z[j, i] = X[i, j]


@reducing_kernel
def _total(z: Floats) -> float:
    total = 0.0
    for i in range(len(z)):
        total += z[i]
    return total


@reducing_kernel
def _squares_about(z: Floats, mean: float) -> float:
    total = 0.0
    for i in range(len(z)):
        total += (z[i] - mean) ** 2
    return total
