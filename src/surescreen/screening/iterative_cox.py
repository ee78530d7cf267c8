"""Iterative screening by Cox models, which finds features that matter only beside others."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.cox_regression import derivatives, fit_cox, lasso_path
from surescreen.screening.block import Block, standardised
from surescreen.screening.cutoffs import ascending
from surescreen.screening.procedure import Procedure

MAX_ROUNDS = 10
# The lasso's penalties, as fractions of the smallest that keeps no column
PENALTIES = np.geomspace(1.0, 1e-3, 20)
# Too small to matter, except to keep a fit finite when its columns order the events perfectly
RIDGE = 1e-3
# Information below this share of what it is compared with is rounding.
NEGLIGIBLE = 1e-8


def isis_cox(block: Block, scores: Floats, size: int, procedure: Procedure) -> Ints:
    """Return the positions of min(size, p) features, best first, given their marginal `scores`.

    Start from the best two thirds of `size`. Keep those that a lasso Cox model keeps at the least
    BIC, -2 log likelihood + log(n) per column, and refill with those that add most to a Cox
    model on the kept ones. Repeat until a set recurs, at most `MAX_ROUNDS` times.

    What a feature adds is its efficient score statistic, which approximates its likelihood ratio
    without a fit per feature. Kept features come first, by the size of their standardised lasso
    coefficient, then the others by what they add. Ties follow the marginal order.
    """
    values, times, event = standardised(block), block.outcome[0], block.event[0]
    marginal = ascending(-scores)
    chosen = marginal[: max(2 * min(size, len(values)) // 3, 1)]
    seen = {frozenset(chosen.tolist())}
    for _ in range(MAX_ROUNDS):
        candidates = marginal[np.isin(marginal, chosen)]
        kept = candidates[_lasso_by_bic(values[candidates], times, event)]
        others = marginal[~np.isin(marginal, kept)]
        # With nothing kept, the marginal score is exactly what a feature adds.
        if 0 < len(kept) < size:
            others = others[ascending(-added_scores(values, kept, times, event)[others])]
        chosen = np.concatenate([kept, others])[:size]
        members = frozenset(chosen.tolist())
        if members in seen:
            break
        seen.add(members)
    return chosen


def added_scores(values: Floats, kept: Ints, times: Floats, event: Flags) -> Floats:
    """Score statistic of each standardised row for joining a Cox model on the rows `kept`.

    A row that the kept ones already span scores 0.
    """
    basis = values[kept]
    coefficients = fit_cox(basis, times, event, RIDGE)
    gradient, information, crossing = derivatives(values, basis, coefficients, times, event)
    strengths, axes = np.linalg.eigh(crossing @ basis.T)
    informative = strengths > NEGLIGIBLE * max(strengths[-1], 1.0)
    whitening = axes[:, informative] / np.sqrt(strengths[informative])
    shared = values @ (crossing.T @ whitening)
    # The ridge leaves the kept rows a gradient, which must not be credited to rows like them.
    score = gradient - shared @ (gradient[kept] @ whitening)
    variance = information - np.einsum("ij,ij->i", shared, shared)
    independent = variance > NEGLIGIBLE * np.maximum(information, 1.0)
    return np.divide(score**2, variance, out=np.zeros(len(values)), where=independent)


def _lasso_by_bic(values: Floats, times: Floats, event: Flags) -> Ints:
    """Positions of the rows that the lasso keeps, largest coefficient first."""
    path, likelihoods = lasso_path(values, times, event, PENALTIES)
    counts = np.count_nonzero(path, axis=1)
    best = np.argmin(counts * math.log(len(times)) - 2.0 * likelihoods)
    return ascending(-np.abs(path[best]))[: counts[best]]
