"""Scores that are linear in the feature: sums of it against a function of the outcome."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.moments import mean_products, mean_square_partial_sums, standardise
from surescreen.kernels.sorting import count_below
from surescreen.screening.block import Block, standardised
from surescreen.screening.procedure import Procedure


def sis(block: Block, procedure: Procedure) -> Floats:
    """abs(Pearson's correlation)."""
    return np.minimum(np.abs(mean_products(standardised(block), standardise(block.outcome))), 1.0)


def sirs(block: Block, procedure: Procedure) -> Floats:
    """mean_j (mean_i z_i 1(y_i < y_j))^2."""
    return mean_square_partial_sums(standardised(block), block.ones, count_below(block.outcome))
