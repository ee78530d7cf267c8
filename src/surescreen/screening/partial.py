"""Scores of what a feature adds to covariates: covariances of residuals on both sides.

Such a covariance has mean 0 if the covariates are fitted well on either side. A distance
correlation of the same residuals does not: it also sees that their spreads and shapes follow the
covariates, and would select a feature that only mirrors them.

References
----------
Shah and Peters (2020), The hardness of conditional independence testing and the generalised
covariance measure, Ann. Statist. 48, 1514-1538.
"""

import math

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.cox_regression import fit_cox
from surescreen.kernels.moments import mean_products, project_out, standardise
from surescreen.screening.block import (
    EXPLAINED,
    Block,
    mid_ranks,
    outcome_scores,
    residuals,
    shared,
    standardised,
)
from surescreen.screening.procedure import Procedure

# The second term of a Cramer-von Mises statistic weighs a quarter of the first.
CURVATURE_WEIGHT = 0.25
# A fitted variance is at least this share of the mean one.
MIN_VARIANCE = 0.1
# Keeps a Cox fit finite when a category has no events
RIDGE = 0.1


def partial(block: Block, procedure: Procedure) -> Floats:
    """sqrt(c1^2 + c2^2 / 4), for the partial correlations of a trend and a bend in the ranks of x.

    They are with the outcome's expected ranks, or averaged over the indicators of its classes.
    """
    ranks = standardise(mid_ranks(block))
    trend = _own_part(block, procedure, ranks)
    bend = project_out(residuals(block, ranks * ranks), trend[:, np.newaxis] / _root_n(block))
    bend[~trend.any(axis=1)] = 0.0
    total = np.zeros(len(ranks))
    for scores, weight in outcome_scores(block):
        left = residuals(block, scores)
        squares = left * left
        floor = MIN_VARIANCE * squares.mean(axis=1, keepdims=True)
        variances = np.maximum(squares - residuals(block, squares), floor)
        total += weight * _studentised(trend, left, variances)
        total += weight * CURVATURE_WEIGHT * _studentised(bend, left, variances)
    return np.sqrt(total)


def sis(block: Block, procedure: Procedure) -> Floats:
    """abs(partial correlation)."""
    own = _own_part(block, procedure, standardised(block))
    left = standardise(residuals(block, standardise(block.outcome)))
    return np.minimum(np.abs(mean_products(own, left)), 1.0)


def cox(block: Block, procedure: Procedure) -> Floats:
    """(sum_i r_i M_i)^2 / sum_i r_i^2 H_i: a score statistic for joining a Cox model.

    r is the feature's residual; M and H are the martingale residuals and cumulative hazards of
    the Cox model on the covariates.
    """
    own = _own_part(block, procedure, standardised(block))
    assert block.covariates is not None
    hazards = _cumulative_hazards(block.covariates)[block.samples]
    return own.shape[1] * _studentised(own, block.event - hazards, hazards)


def _own_part(block: Block, procedure: Procedure, values: Floats) -> Floats:
    """Standardised residuals of the features, with a remark on those that have none."""
    own = standardise(residuals(block, values))
    block.remarks[procedure] = (np.count_nonzero(own, axis=1) == 0, EXPLAINED)
    return own


def _root_n(block: Block) -> float:
    return math.sqrt(block.values.shape[1])


def _studentised(own: Floats, left: Floats, variances: Floats) -> Floats:
    """mean(own left)^2 / mean(own^2 variances), which allows the outcome's spread to vary."""
    spread = mean_products(own * own, variances)
    return np.divide(mean_products(own, left) ** 2, spread, np.zeros(len(own)), where=spread > 0)


@shared
def _cumulative_hazards(covariates: Block) -> Floats:
    """Breslow's estimate for each sample at its own time, shape (n,)."""
    times, event = covariates.outcome[0], covariates.event[0]
    functions = covariates.values[1:] * _root_n(covariates)
    index = np.zeros(len(times))
    if len(functions):
        index = fit_cox(functions, times, event, RIDGE) @ functions
    risks = np.exp(np.maximum(index - index.max(), -500.0))
    at_risk = np.cumsum(risks[::-1])[::-1][np.searchsorted(times, times)]
    return risks * np.cumsum(event / at_risk)[np.searchsorted(times, times, "right") - 1]
