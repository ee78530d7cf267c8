"""Marginal Cox regression."""

from surescreen.arrays import Floats
from surescreen.kernels.cox import likelihood_ratios
from surescreen.screening.block import Block
from surescreen.screening.procedure import Procedure


def cox(block: Block, procedure: Procedure) -> Floats:
    """Likelihood-ratio statistic of a Cox model on the feature alone, with Efron's ties.

    Unlike Wald's statistic, it is largest for a perfect predictor, whose coefficient is infinite.
    """
    return likelihood_ratios(block.values, block.outcome, block.event)
