"""Sort and rank each row."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel

# A histogram of this size stays in cache.
_MOST_BINS = 16_384


def sort_rows(values: Floats) -> tuple[Floats, Ints]:
    """Return each row sorted, and the positions that sort it; equal values keep their order.

    numpy sorts plain integers with SIMD several times faster than it argsorts, so the position
    travels in the last bits of the value. Where those bits mattered, the order is then mended.
    """
    mask = (1 << int(values.shape[1] - 1).bit_length()) - 1
    keys = _pack(values, mask)
    keys.sort(axis=1)
    ordered, order, misplaced = _unpack(keys, values, mask)
    if misplaced.any():
        close = values[misplaced]
        order[misplaced] = exact = np.argsort(close, axis=1, kind="stable")
        ordered[misplaced] = np.take_along_axis(close, exact, axis=1)
    return ordered, order


@kernel
def _pack(values: Floats, mask: int) -> Ints:
    keys = np.empty(values.shape, np.int64)
    for row in range(values.shape[0]):
        for i in range(values.shape[1]):
            bits = np.float64(values[row, i] + 0.0).view(np.int64)  # adding 0 turns -0 into 0
            monotone = bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)
            keys[row, i] = (monotone & ~mask) | i
    return keys


@kernel
def _unpack(keys: Ints, values: Floats, mask: int) -> tuple[Floats, Ints, Flags]:
    m, n = values.shape
    order = np.empty((m, n), np.uint32)
    misplaced = np.empty(m, np.bool_)
    ordered = keys.view(np.float64)  # reusing the keys' memory keeps the block in cache
    for row in range(m):
        for i in range(n):
            order[row, i] = keys[row, i] & mask
        for i in range(n):
            ordered[row, i] = values[row, order[row, i]]
        descents = 0
        for i in range(n - 1):
            descents += ordered[row, i + 1] < ordered[row, i]
        misplaced[row] = descents > 0 and not _mend(ordered[row], order[row])
    return ordered, order, misplaced


@kernel
def _mend(values: Floats, order: Ints) -> bool:
    """Finish a sort by insertion, unless that takes too many moves; tell whether it did."""
    moves = 0
    for i in range(1, len(values)):
        while i > 0 and values[i] < values[i - 1]:
            values[i - 1], values[i] = values[i], values[i - 1]
            order[i - 1], order[i] = order[i], order[i - 1]
            i, moves = i - 1, moves + 1
        if moves > 4 * len(values):
            return False
    return True


@kernel
def count_below(ordered: Floats) -> Ints:
    """For each value of sorted rows, count the strictly smaller values in its row."""
    below = np.empty(ordered.shape, np.uint32)
    for row in range(ordered.shape[0]):
        first = 0
        below[row, 0] = 0
        for i in range(1, ordered.shape[1]):
            first = i if ordered[row, i] != ordered[row, i - 1] else first
            below[row, i] = first
    return below


@kernel
def rank_fractions(ordered: Floats, highest: bool) -> Floats:
    """Return rank / n for sorted rows; ties share their highest rank, or else their mean rank."""
    m, n = ordered.shape
    ranks = np.empty((m, n))
    untied = np.arange(1, n + 1) / n
    for row in range(m):
        ties = 0
        for i in range(n - 1):
            ties += ordered[row, i + 1] == ordered[row, i]
        for i in range(n):
            ranks[row, i] = untied[i]
        start = 0 if ties else n
        while start < n:
            stop = start + 1
            while stop < n and ordered[row, stop] == ordered[row, start]:
                stop += 1
            shared = stop / n if highest else (start + 1 + stop) / (2 * n)
            for i in range(start, stop):
                ranks[row, i] = shared
            start = stop
    return ranks


@kernel
def rough_rank_covariances(values: Floats, centred: Floats) -> tuple[Floats, Floats]:
    """Estimate the mean of mid-rank / n times `centred` (1 or m, n), and bound the error.

    A histogram takes the place of the sort: each value gets the mean rank of its bin.
    """
    m, n = values.shape
    estimates, errors = np.zeros(m), np.full(m, np.inf)
    size = min(n // 2, _MOST_BINS)
    bins, places = np.empty((size + 1, 2)), np.empty(n, np.uint32)
    norm = 0.0
    for row in range(m):
        x, y = values[row], centred[min(row, len(centred) - 1)]
        if row < len(centred):
            norm = math.sqrt((y * y).sum())
        low = high = x[0]
        for i in range(0, n, n // 128 + 1):
            low, high = min(low, x[i]), max(high, x[i])
        # The end bins take whatever lies beyond, so a margin keeps them from growing with n.
        low, high = low - (high - low) / 4, high + (high - low) / 4
        scale = size / (high - low)
        if not 0.0 < scale < np.inf:
            continue
        for i in range(n):
            places[i] = np.int32(min(max((x[i] - low) * scale, 0.0), size))
        bins[:] = 0.0
        for i in range(n):
            bins[places[i], 0] += 1.0
            bins[places[i], 1] += y[i]
        below = total = squares = 0.0
        for k in range(size + 1):
            count = bins[k, 0]
            total += (below + (count - n) / 2) * bins[k, 1]
            squares += count * (count * count - 1.0)
            below += count
        # Cauchy-Schwarz, with the ranks' distances from their bins' means
        estimates[row], errors[row] = total / n / n, math.sqrt(squares / 12) * norm / n / n
        if abs(estimates[row]) <= errors[row] and _only_ties_share_bins(x, places, bins):
            errors[row] = 0.0
    return estimates, errors


@kernel
def _only_ties_share_bins(x: Floats, places: Ints, scratch: Floats) -> bool:
    for i in range(len(x)):
        scratch[places[i], 0] = x[i]
    others = 0
    for i in range(len(x)):
        others += scratch[places[i], 0] != x[i]
    return others == 0


@kernel
def unsort(ordered: np.ndarray, order: Ints) -> np.ndarray:
    """Put values that follow `order` back into the samples' positions."""
    values = np.empty_like(ordered)
    for row in range(order.shape[0]):
        for i in range(order.shape[1]):
            values[row, order[row, i]] = ordered[row, i]
    return values


@kernel
def relabel(order: Ints, samples: Ints) -> Ints:
    """Rewrite sorting orders (m, n) for samples rearranged as `samples` (1 or m, n) lists them."""
    m, n = order.shape
    relabelled, place = np.empty((m, n), np.uint32), np.empty(n, np.uint32)
    for row in range(m):
        if row < len(samples):
            for i in range(n):
                place[samples[row, i]] = i
        for i in range(n):
            relabelled[row, i] = place[order[row, i]]
    return relabelled


@kernel
def rearrange(values: Floats, samples: Ints) -> Floats:
    """Return the rows of values (m, n) in the order that `samples` (1 or m, n) lists."""
    moved = np.empty(values.shape)
    for row in range(len(values)):
        own = samples[min(row, len(samples) - 1)]
        for i in range(len(own)):
            moved[row, i] = values[row, own[i]]
    return moved
