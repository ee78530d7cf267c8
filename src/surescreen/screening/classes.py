"""Scores for class labels."""

from surescreen.arrays import Floats
from surescreen.kernels.classes import mean_variance
from surescreen.screening.block import Block, sort
from surescreen.screening.procedure import Procedure


def mv(block: Block, procedure: Procedure) -> Floats:
    """The share of the mean distance between mid-ranks of x that lies between the classes.

    Without ties it is proportional to the published index, sum_k p_k mean_i (F_k(x_i) - F(x_i))^2,
    which with ties depends on the feature's sign.
    """
    return mean_variance(*sort(block), block.outcome, bool(procedure.published))
