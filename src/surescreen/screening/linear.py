"""Scores that are linear in the feature: sums of it against a function of the outcome."""

from collections.abc import Callable

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.columns import compiled_type, correlations
from surescreen.kernels.moments import mean_products, mean_square_partial_sums, standardise
from surescreen.kernels.sorting import count_below, unsort
from surescreen.outcomes import Outcome
from surescreen.screening.block import Block, sort, sorted_ranks, standardised, survival
from surescreen.screening.procedure import Procedure
from surescreen.screening.weights import censoring_weights


def sis(block: Block, procedure: Procedure) -> Floats:
    """abs(Pearson's correlation)."""
    return np.minimum(np.abs(mean_products(standardised(block), standardise(block.outcome))), 1.0)


def sis_in_place(outcome: Outcome) -> Callable[[np.ndarray], Floats]:
    """Return `sis` for raw columns (n, m): copying them to a block would cost more than it does."""
    y = standardise(outcome.values[np.newaxis])[0]
    if not y.any():
        return lambda columns: np.full(columns.shape[1], np.nan)
    return lambda columns: np.minimum(np.abs(correlations(compiled_type(columns), y)), 1.0)


def sirs(block: Block, procedure: Procedure) -> Floats:
    """mean_j (mean_i z_i 1(y_i < y_j))^2."""
    return mean_square_partial_sums(standardised(block), block.ones, count_below(block.outcome))


def csir(block: Block, procedure: Procedure) -> Floats:
    """mean_j (mean_i w_i z_i 1(t_i < t_j))^2; the published simulations use x in place of z."""
    weights = censoring_weights(block, procedure, before=False)
    values = block.values if procedure.published else standardised(block)
    scores = mean_square_partial_sums(values, weights, count_below(block.outcome))
    return scores if procedure.published else _with_sample_variance(block, scores)


def crsis(block: Block, procedure: Procedure) -> Floats:
    """(mean_i z_i F(t_i))^2."""
    covariance = mean_products(standardised(block), 1.0 - survival(block).at)
    return _with_sample_variance(block, covariance**2)


def svsir(block: Block, procedure: Procedure) -> Floats:
    """(mean_i u_i v_i - c)^2, for ranks u of x and expected ranks v of t.

    c is mean(u) mean(v). The published 1/4 favours features that lengthen survival.
    """
    ranks = unsort(sorted_ranks(block, procedure.published), sort(block)[1])
    surviving = survival(block).at
    expected = 1.0 - np.where(block.event, surviving, surviving / 2)
    if procedure.published:
        return (mean_products(ranks, expected) - 0.25) ** 2
    return mean_products(ranks, expected - expected.mean(axis=1, keepdims=True)) ** 2


def _with_sample_variance(block: Block, squares: Floats) -> Floats:
    """Rescale a score that is quadratic in z, as if z were standardised with divisor n - 1."""
    return squares * (1.0 - 1.0 / block.values.shape[1])
