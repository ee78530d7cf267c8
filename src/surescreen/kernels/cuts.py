"""Correlate a score of the outcome with every cut of a feature."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel


@kernel
def mean_square_correlation(ordered: Floats, order: Ints, scores: Floats) -> Floats:
    """Average corr(1(x <= cut), scores)^2 over the cuts between distinct values of each feature.

    A cut weighs the gap between the mid-ranks on its two sides, which a change of sign keeps.

    Parameters
    ----------
    ordered, order : shape (m, n)
        Each feature sorted, and the sample that each value belongs to.
    scores : shape (1 or m, n)
        By sample, with mean 0 and variance 1.
    """
    m, n = ordered.shape
    means, inverse = np.empty(m), np.empty(n)
    for i in range(n - 1):
        inverse[i] = 1.0 / ((i + 1.0) * (n - i - 1.0))
    for row in range(m):
        score = scores[min(row, len(scores) - 1)]
        below = total = previous = 0.0
        start, first = 0, n
        for i in range(n - 1):
            below += score[order[row, i]]
            if ordered[row, i + 1] != ordered[row, i]:
                square = below * below * inverse[i]
                total += (i + 1 - start) * (square + previous)
                previous, start, first = square, i + 1, min(first, i + 1)
        last = n - start
        means[row] = (total + last * previous) / max(2 * n - first - last, 1)
    return means
