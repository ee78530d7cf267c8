"""Scores that count the pairs of samples which a feature puts in the outcome's order."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.pairs import concordance_counts, kendall_tau
from surescreen.kernels.sorting import count_below
from surescreen.screening.block import Block, smaller_values, sort
from surescreen.screening.procedure import Procedure
from surescreen.screening.weights import censoring_weights


def rrcs(block: Block, procedure: Procedure) -> Floats:
    """abs(Kendall's tau-b)."""
    return np.abs(kendall_tau(*sort(block), block.outcome))


def cris(block: Block, procedure: Procedure) -> Floats:
    """The weighted share of pairs in which the later time has the larger x, less its null value.

    The published null value, 1/4, holds only without ties and censoring.
    """
    n = block.values.shape[1]
    weights = censoring_weights(block, procedure, before=False) ** 2
    signed, tied, pairs = concordance_counts(
        smaller_values(block), count_below(block.outcome), weights, block.ones
    )
    if procedure.published:
        return np.abs((signed + pairs - tied) / (2 * n * (n - 1)) - 0.25)
    return np.abs(signed) / (2 * n * (n - 1))
