"""Distance correlations: one kernel behind different transforms of feature and outcome."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.pairs import distance_correlation
from surescreen.kernels.sorting import rank_fractions, relabel, sort_rows
from surescreen.screening.block import (
    Block,
    expected_ranks,
    of_outcome,
    sort,
    sorted_ranks,
    survival,
)
from surescreen.screening.procedure import Procedure
from surescreen.screening.weights import censoring_weights


def dc_sis(block: Block, procedure: Procedure) -> Floats:
    """dcor(x, y)."""
    return _dcor(block, sort(block)[0], block.outcome)


def dc_rosis(block: Block, procedure: Procedure) -> Floats:
    """dcor(x, F(y)), with F the empirical distribution function."""
    return _dcor(block, sort(block)[0], _distribution(block))


def dc_2rosis(block: Block, procedure: Procedure) -> Floats:
    """dcor(ranks of x, F(y))."""
    ranks = sorted_ranks(block, procedure.published)
    return _dcor(block, ranks, _distribution(block))


def rcdcs(block: Block, procedure: Procedure) -> Floats:
    """dcor(ranks of x, F(t)), with F one minus the Kaplan-Meier curve."""
    ranks = sorted_ranks(block, procedure.published)
    return _dcor(block, ranks, 1.0 - survival(block).at)


def dc_erank(block: Block, procedure: Procedure) -> Floats:
    """dcor(mid-ranks of x, expected ranks of t). It needs no censoring weights."""
    # A censored sample outranks some later events, and the kernel wants the outcome ascending.
    ascending, samples = _sorted_expected_ranks(block)
    order = relabel(sort(block)[1], samples)
    return _dcor(block, sorted_ranks(block, False), ascending, order)


def cdc(block: Block, procedure: Procedure) -> Floats:
    """The squared dcor(x, t), weighted for censoring. It can be negative."""
    weights = censoring_weights(block, procedure, before=True)
    return distance_correlation(*sort(block), block.outcome, weights)


@of_outcome
def _distribution(block: Block) -> Floats:
    return rank_fractions(block.outcome, True)


@of_outcome
def _sorted_expected_ranks(block: Block) -> tuple[Floats, Ints]:
    return sort_rows(expected_ranks(block))


def _dcor(block: Block, ordered: Floats, outcome: Floats, order: Ints | None = None) -> Floats:
    order = sort(block)[1] if order is None else order
    squared = distance_correlation(ordered, order, outcome, block.ones)
    # The root would magnify the rounding error of a correlation of 0.
    return np.sqrt(np.minimum(squared, 1.0) * (squared > 1e-14) + 0.0)
