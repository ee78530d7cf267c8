"""Scores that count the pairs of samples which a feature puts in the outcome's order."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.pairs import concordance_counts
from surescreen.kernels.sorting import count_below, unsort
from surescreen.screening.block import Block, shared, sort
from surescreen.screening.procedure import Procedure


def rrcs(block: Block, procedure: Procedure) -> Floats:
    """abs(Kendall's tau-b)."""
    ranks = _smaller_values(block)
    signed, _, pairs = concordance_counts(ranks, count_below(block.outcome), block.ones, block.ones)
    untied = ranks.sum(axis=1, dtype=np.int64)
    return np.abs(signed) / np.sqrt(np.maximum(untied * pairs, 1.0))


@shared
def _smaller_values(block: Block) -> Ints:
    ordered, order = sort(block)
    return unsort(count_below(ordered), order)
