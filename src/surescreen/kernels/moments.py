"""Sums along each row."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# A residual with less than this share of the sum of squares is rounding.
_SPANNED = 1e-16


@kernel
def inspect_rows(values: Floats) -> tuple[Flags, Flags]:
    """Tell which rows are wholly finite, and which are constant."""
    m, n = values.shape
    finite, constant = np.empty(m, np.bool_), np.empty(m, np.bool_)
    for row in range(m):
        first = values[row, 0]
        numbers = repeats = 0
        for i in range(n):
            numbers += abs(values[row, i]) < np.inf
            repeats += values[row, i] == first
        finite[row], constant[row] = numbers == n, repeats == n
    return finite, constant


@kernel
def standardise(values: Floats) -> Floats:
    """Give each row mean 0 and variance 1 (divisor n), whatever its offset and scale.

    A constant row becomes 0.
    """
    m, n = values.shape
    standardised = np.empty((m, n))
    bits = values.view(np.int64)
    for row in range(m):
        largest = 1 << 52
        for i in range(n):
            largest = max(largest, bits[row, i] & 0x7FF0000000000000)
        # A power of two scales exactly, and keeps the squares from overflowing or vanishing.
        scale = 1.0 / np.int64(largest).view(np.float64)
        z, origin = standardised[row], values[row, 0] * scale
        for i in range(n):
            z[i] = values[row, i] * scale - origin
        mean = _total(z) / n
        for i in range(n):
            z[i] -= mean
        squares = _dot(z, z)
        factor = math.sqrt(n / squares) if squares > 0 else 0.0
        for i in range(n):
            z[i] *= factor
    return standardised


@kernel
def mean_products(values: Floats, others: Floats) -> Floats:
    """Return the mean of each row times its row of `others`.

    Unlike BLAS, this gives a row the same result wherever it stands in the block.
    """
    means = np.empty(len(values))
    for row in range(len(values)):
        means[row] = _dot(values[row], others[min(row, len(others) - 1)]) / values.shape[1]
    return means


@kernel
def mean_square_partial_sums(values: Floats, weights: Floats, lengths: Ints) -> Floats:
    """Return mean_j (sum of the first lengths[j] weighted values / n)^2 for each row."""
    m, n = values.shape
    means, partial = np.empty(m), np.empty(n)
    for row in range(m):
        weight, length = weights[min(row, len(weights) - 1)], lengths[min(row, len(lengths) - 1)]
        running = total = 0.0
        for i in range(n):
            partial[i] = running
            running += values[row, i] * weight[i]
            total += partial[length[i]] ** 2
        means[row] = total / n / n / n
    return means


@kernel
def orthonormalise(functions: Floats, samples: Ints) -> Floats:
    """Make functions (k, N) orthonormal on each row of samples (m, n); shape (m, k, n).

    A function that the earlier ones span becomes 0.
    """
    m, n = samples.shape
    bases = np.empty((m, len(functions), n))
    for row in range(m):
        for k in range(len(functions)):
            z = bases[row, k]
            for i in range(n):
                z[i] = functions[k, samples[row, i]]
            # What is left is measured against the whole function, not its part on these samples.
            whole = _dot(functions[k], functions[k])
            _remove(z, bases[row, :k])
            _remove(z, bases[row, :k])  # the second pass removes the rounding of the first
            squares = _dot(z, z)
            factor = 1.0 / math.sqrt(squares) if squares > _SPANNED * whole else 0.0
            for i in range(n):
                z[i] *= factor
    return bases


@kernel
def project_out(values: Floats, bases: Floats) -> Floats:
    """Return residuals of values (1 or m, n) on orthonormal bases (1 or m, k, n).

    A row that its basis spans becomes exactly 0.
    """
    left = np.empty((max(len(values), len(bases)), values.shape[1]))
    for row in range(len(left)):
        z, x = left[row], values[min(row, len(values) - 1)]
        for i in range(len(z)):
            z[i] = x[i]
        _remove(z, bases[min(row, len(bases) - 1)])
        if _dot(z, z) <= _SPANNED * _dot(x, x):
            z[:] = 0.0
    return left


@kernel
def _remove(z: Floats, basis: Floats) -> None:
    for k in range(len(basis)):
        coefficient = _dot(z, basis[k])
        for i in range(len(z)):
            z[i] -= coefficient * basis[k, i]


@reducing_kernel
def _total(x: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i]
    return total


@reducing_kernel
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
