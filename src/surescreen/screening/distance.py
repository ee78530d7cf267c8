"""Distance correlations: one kernel behind different transforms of feature and outcome."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.pairs import distance_correlation
from surescreen.kernels.sorting import rank_fractions
from surescreen.screening.block import Block, sort, sorted_ranks, survival
from surescreen.screening.procedure import Procedure
from surescreen.screening.weights import censoring_weights


def dc_sis(block: Block, procedure: Procedure) -> Floats:
    """dcor(x, y)."""
    return _dcor(block, sort(block)[0], block.outcome)


def dc_rosis(block: Block, procedure: Procedure) -> Floats:
    """dcor(x, F(y)), with F the empirical distribution function."""
    return _dcor(block, sort(block)[0], rank_fractions(block.outcome, True))


def dc_2rosis(block: Block, procedure: Procedure) -> Floats:
    """dcor(ranks of x, F(y))."""
    ranks = sorted_ranks(block, procedure.published)
    return _dcor(block, ranks, rank_fractions(block.outcome, True))


def rcdcs(block: Block, procedure: Procedure) -> Floats:
    """dcor(ranks of x, F(t)), with F one minus the Kaplan-Meier curve."""
    ranks = sorted_ranks(block, procedure.published)
    return _dcor(block, ranks, 1.0 - survival(block).at)


def cdc(block: Block, procedure: Procedure) -> Floats:
    """The squared dcor(x, t), weighted for censoring. It can be negative."""
    weights = censoring_weights(block, procedure, before=True)
    return distance_correlation(*sort(block), block.outcome, weights)


def _dcor(block: Block, ordered: Floats, outcome: Floats) -> Floats:
    squared = distance_correlation(ordered, sort(block)[1], outcome, block.ones)
    return np.sqrt(np.clip(squared, 0.0, 1.0))
