"""P-values and false discovery rates from permutations of the outcome.

K permutations resolve a feature's own p-value only to 1 / (K + 1), far too coarse among thousands
of features. So each feature's K + 1 scores, the observed one included, are standardised by their
own mean and deviation, and the tails of all features are pooled. The pool estimates how many
features pass a threshold by chance whatever their null laws are; standardising keeps a feature
with a wide null law from crowding out the others.

References
----------
Storey and Tibshirani (2003), Proc. Natl. Acad. Sci. 100, 9440-9445.
Benjamini and Hochberg (1995), J. R. Stat. Soc. B 57, 289-300.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.sorting import sort_rows
from surescreen.screening.block import Block, rearranged
from surescreen.screening.procedure import Procedure
from surescreen.screening.reader import BLOCK_VALUES, BlockReader
from surescreen.screening.scoring import Report, scorer
from surescreen.screening.threads import run_in_threads

# The pool is a histogram, so its memory is fixed and its counts do not depend on threads.
BINS = 1 << 16
# A feature that this many of its own permutations match has no need of the pool.
OWN_EXCEEDANCES = 3
# The most numbers held in any one store of permutations or of their scores
STORED_VALUES = 1 << 22
PLOTTED_PERMUTATIONS = 100
# Scores that differ by less than this share of a feature's largest differ only by rounding.
ROUNDING = 1e-9


def default_permutations(n: int, p: int, fdr: float) -> int:
    """From 100 for a large matrix to 1000 for a small one, and more for a strict `fdr`."""
    return max(min(max(2 * 10**8 // (n * p), 100), 1000), math.ceil(5 / fdr))


def permutation_test(
    reader: BlockReader,
    procedure: Procedure,
    count: int,
    seed: int,
    threads: int | None,
    report: Report,
) -> dict[str, Any]:
    """Return the fields of a result that come from `count` permutations of the outcome."""
    n, p = reader.matrix.shape
    function = scorer(procedure, reader.adjusted)
    exceedances, bins = np.full(p, count), np.zeros(p, np.intp)
    tested = np.zeros(p, dtype=bool)
    pool, lock = np.zeros(BINS, np.int64), Lock()
    plotted = np.zeros((max(min(count, PLOTTED_PERMUTATIONS, STORED_VALUES // p), 1), p))
    chunks, width = reader.chunks(), max(STORED_VALUES // count, 1)

    @lru_cache(STORED_VALUES // n)
    def permutation(number: int) -> Ints:
        return np.random.default_rng([seed, number]).permutation(n).astype(np.uint32)

    def test_from(start: int) -> None:
        columns = reader.matrix.columns(start, start + chunks.step)
        for first in range(0, columns.shape[1], width):
            part = columns[:, first : first + width]
            for block, positions in reader.blocks(
                part, start + first + np.arange(part.shape[1]), {}
            ):
                scores = _scores(block, lambda each: function(each, procedure), permutation, count)
                plotted[:, positions] = scores[:, 1 : len(plotted) + 1].T
                exceedances[positions], places = _place(scores)
                bins[positions], tested[positions] = places[:, 0], True
                with lock:
                    np.add.at(pool, places.ravel(), 1)

    run_in_threads(test_from, chunks, threads, report)
    pooled = np.cumsum(pool[::-1])[::-1][bins] / max(pool.sum(), 1)
    own = (exceedances + 1) / (count + 1)
    p_values = np.where(exceedances >= min(OWN_EXCEEDANCES, count), own, pooled)
    plotted.sort(axis=1)
    return {
        "p_values": p_values,
        "q_values": _q_values(p_values, tested),
        "null_scores": (plotted / len(plotted)).sum(axis=0)[::-1].copy(),
        "permutations": count,
    }


def _scores(
    block: Block, score: Callable[[Block], Floats], permutation: Callable[[int], Ints], count: int
) -> Floats:
    """Each feature's observed score and then its `count` permuted ones, shape (m, count + 1)."""
    m, n = block.values.shape
    scores = np.empty((m, count + 1))
    scores[:, 0] = score(block)  # this also leaves in the block the sorts that the method needs
    together = max(BLOCK_VALUES // (m * n), 1)
    for first in range(1, count + 1, together):
        numbers = range(first, min(first + together, count + 1))
        orders = np.array([permutation(number) for number in numbers])
        if orders.shape[1] > n:
            # A feature with missing values takes the order that its own samples have in the whole.
            orders = sort_rows(orders.take(block.samples, 1).reshape(-1, n).astype(np.float64))[1]
        permuted = score(rearranged(block, orders.reshape(len(numbers), -1, n)))
        scores[:, numbers.start : numbers.stop] = permuted.reshape(-1, m).T
    return scores


def _place(scores: Floats) -> tuple[Ints, Ints]:
    """Count the permutations that match each observed score, and find each score's bin."""
    scaled = scores / np.maximum(np.abs(scores).max(axis=1, keepdims=True), 1e-300)
    exceedances = (scaled[:, 1:] >= scaled[:, :1] - ROUNDING).sum(axis=1)
    scaled -= scaled.mean(axis=1, keepdims=True)
    # Over the root of the sum of squares, a standardised score lies between -1 and 1.
    scaled /= np.maximum(np.linalg.norm(scaled, axis=1, keepdims=True), ROUNDING)
    return exceedances, ((scaled + 1) * ((BINS - 1) / 2)).astype(np.intp)


def _q_values(p_values: Floats, tested: Flags) -> Floats:
    """Benjamini and Hochberg's adjustment, among the features that were tested."""
    order = np.flatnonzero(tested)[np.argsort(-p_values[tested])]
    q_values = np.ones(len(p_values))
    rates = p_values[order] * len(order) / np.arange(len(order), 0, -1)
    q_values[order] = np.minimum.accumulate(rates)
    return q_values
