"""Quantile-adaptive screening: how far a feature moves the median time."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.censoring.kaplan_meier import kaplan_meier
from surescreen.kernels.moments import mean_products
from surescreen.kernels.quantile import median_cubics
from surescreen.screening.block import Block
from surescreen.screening.procedure import Procedure
from surescreen.screening.weights import censoring_weights

# A product that is exactly 1/2 may round to just below it.
BELOW_HALF = 0.5 - 1e-11


def qasis(block: Block, procedure: Procedure) -> Floats:
    """mean_i (f(x_i) - Q)^2, with f the weighted median cubic and Q the Kaplan-Meier median."""
    weights = censoring_weights(block, procedure, before=False)
    shifts = median_cubics(block.values, block.outcome, weights)
    shifts -= _median_time(block)
    # The cubic can overflow at a censored sample that lies far beyond the events.
    return np.fmin(mean_products(shifts, shifts), np.finfo(np.float64).max)


def _median_time(block: Block) -> Floats:
    """The smallest time with S < 1/2, or else the largest time; shape (1 or m, 1)."""
    reached = kaplan_meier(block.outcome, block.event).at < BELOW_HALF
    reached[:, -1] = True
    return np.take_along_axis(block.outcome, reached.argmax(axis=1, keepdims=True), axis=1)
