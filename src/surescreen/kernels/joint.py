"""Distance correlation between one feature and all the others, in O(n^2) per feature.

A pair's squared distance is kept in two parts: its largest term, and the rest. Leaving one feature
out then never subtracts nearly equal numbers, even if that feature dwarfs the others.
"""

import math

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.compile import kernel, reducing_kernel

# Rows are padded to whole SIMD strides, because a scalar remainder would take half of the time.
STRIDE = 32


@kernel
def add_squared_distances(
    values: Floats, largest: Floats, rest: Floats, first: int, count: int
) -> None:
    """Add every feature's term to the pairs of `count` samples from `first` with later ones."""
    k = len(largest)
    for row in range(len(values)):
        for i in range(first, min(first + count, k)):
            own, start = values[row, i], np.uint64(i + 1)
            for j in range(start, start + np.uint64(_whole_strides(k - i - 1))):
                term, top = (values[row, j] - own) ** 2, largest[i, j]
                rest[i, j] += term if term < top else top
                largest[i, j] = top if term < top else term


@kernel
def correlation_with_the_rest(
    values: Floats, weights: Floats, masses: Floats, largest: Floats, rest: Floats
) -> Floats:
    """Return each feature's squared distance correlation with everything but itself.

    Parameters
    ----------
    values : shape (m, n)
    weights : shape (1 or m, k)
        Weights of the first k samples, wherever the distance b of the others enters a term.
    masses : shape (1 or m, n)
        Masses that sum to 1, for the sums over the feature's own distance a alone.
    largest, rest : shape (k, k + STRIDE)
        The two parts of the squared distances, above the diagonal.
    """
    n, k = values.shape[1], len(largest)
    scores = np.zeros(len(values))
    x, w, v = np.zeros(n + STRIDE), np.zeros(n + STRIDE), np.zeros(n + STRIDE)
    b_sums = np.empty(k + STRIDE)
    for row in range(len(values)):
        for i in range(n):
            x[i], v[i] = values[row, i], masses[min(row, len(masses) - 1), i]
        for i in range(k):
            w[i] = weights[min(row, len(weights) - 1), i]
        b_sums[:] = 0.0
        products = b_squares = b_mean = b_spread = crossed = mass = 0.0
        a_squares = a_mean = a_spread = 0.0
        for i in range(n):
            a_sum, squares = _own_distances(x, v, i, n)
            a_squares += v[i] * squares
            a_mean += v[i] * a_sum
            a_spread += v[i] * a_sum * a_sum
            if i >= k:
                continue
            b_sum, product, squares = _later_pairs(x, w, b_sums, largest, rest, i, k)
            b_sum += b_sums[i]
            products += 2.0 * w[i] * product
            b_squares += 2.0 * w[i] * squares
            b_mean += w[i] * b_sum
            b_spread += w[i] * b_sum * b_sum
            crossed += w[i] * a_sum * b_sum
            mass += w[i]
        a_variance = a_squares + a_mean**2 - 2.0 * a_spread
        b_variance = b_squares / mass**2 + (b_mean / mass**2) ** 2 - 2.0 * b_spread / mass**3
        if a_variance > 0.0 and b_variance > 0.0:
            covariance = products + a_mean * b_mean - 2.0 * crossed
            scores[row] = covariance / math.sqrt(a_variance) / math.sqrt(b_variance)
    return scores


@kernel
def _whole_strides(count: int) -> int:
    return (count + STRIDE - 1) // STRIDE * STRIDE


@reducing_kernel
def _own_distances(x: Floats, masses: Floats, i: int, n: int) -> tuple[float, float]:
    own = x[i]
    total = squares = 0.0
    for j in range(_whole_strides(n)):
        a = abs(x[j] - own)
        total += masses[j] * a
        squares += masses[j] * a * a
    return total, squares


@reducing_kernel
def _later_pairs(
    x: Floats, w: Floats, b_sums: Floats, largest: Floats, rest: Floats, i: int, k: int
) -> tuple[float, float, float]:
    """Sum w_j b_ij, w_j a_ij b_ij and w_j b_ij^2 over j > i, and add w_i b_ij to b_sums_j."""
    own, weight = x[i], w[i]
    total = products = squares = 0.0
    start = np.uint64(i + 1)
    for j in range(start, start + np.uint64(_whole_strides(k - i - 1))):
        a = abs(x[j] - own)
        term = a * a
        squared = rest[i, j] + (0.0 if term >= largest[i, j] else largest[i, j] - term)
        b = math.sqrt(squared)
        b_sums[j] += weight * b
        total += w[j] * b
        products += w[j] * b * a
        squares += w[j] * squared
    return total, products, squares
