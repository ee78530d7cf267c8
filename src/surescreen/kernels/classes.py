"""Compare a feature's distribution within classes with its pooled distribution."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel


@kernel
def mean_variance(ordered: Floats, order: Ints, codes: Floats, published: bool) -> Floats:
    """Sum, over the cuts of each feature, the variance of 1(x <= cut) that the classes explain.

    As published, a cut weighs the share of samples at its lower value. Otherwise it weighs the
    gap between the mid-ranks on its two sides, and the sum is divided by that of the whole
    variance, which gives tied and untied features the same null mean.

    Parameters
    ----------
    ordered, order : shape (m, n)
        Each feature sorted, and the sample that each value belongs to.
    codes : shape (1 or m, n)
        Each sample's class, from 0.
    """
    m, n = ordered.shape
    count = int(codes.max()) + 1
    scores, code = np.empty(m), np.empty(n, np.uint32)
    inverse_sizes, seen = np.empty(count), np.empty(count)
    for row in range(m):
        if row < len(codes):
            seen[:] = 0.0
            for i in range(n):
                code[i] = np.uint32(codes[row, i])
                seen[code[i]] += 1.0
            for k in range(count):
                inverse_sizes[k] = 1.0 / max(seen[k], 1.0)
        seen[:] = 0.0
        squares = between = whole = explained = total = last_between = last_whole = 0.0
        start = 0
        for i in range(n):
            own = code[order[row, i]]
            squares += (2.0 * seen[own] + 1.0) * inverse_sizes[own]
            seen[own] += 1.0
            if i + 1 == n or ordered[row, i + 1] != ordered[row, i]:
                pooled = (i + 1.0) * (i + 1.0) * (1.0 / n)
                between, whole, ties = squares - pooled, i + 1.0 - pooled, i + 1.0 - start
                explained += ties * (between if published else between + last_between)
                total += ties * (whole + last_whole)
                last_between, last_whole, start = between, whole, i + 1
        scores[row] = max(explained, 0.0) / (n * n if published else max(total, 1.0))
    return scores
