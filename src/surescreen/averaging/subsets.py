"""Bayesian model averaging over random subsets of the features."""

import numpy as np

from surescreen.arrays import require_count
from surescreen.averaging.nested import most_correlated
from surescreen.averaging.problem import Estimate, Problem
from surescreen.kernels.gram import draw_subsets, subset_fits
from surescreen.kernels.least_squares import row_products


def feasible_bayes(
    problem: Problem, *, subsets: int = 1000, size: int | None = None, pool: int | None = None
) -> Estimate:
    """Average least-squares fits to random subsets, with weights exp(-EBIC / 2).

    Parameters
    ----------
    problem : Problem
    subsets : int
        How many subsets to draw.
    size : int, optional
        Features in each subset; floor(n / 4) by default.
    pool : int, optional
        Draw from this many of the most correlated features. The supplement draws from all.

    References
    ----------
    Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear
    regression models, supplementary materials, section 2.
    """
    p, n = problem.Z.shape
    size = max(n // 4, 1) if size is None else size
    require_count("subsets", subsets)
    require_count("size", size)
    if pool is not None:
        require_count("pool", pool)
    coef = np.zeros(p)
    if problem.is_empty:
        return Estimate(coef)
    rows = slice(None) if pool is None else most_correlated(problem, pool)
    Z = problem.Z[rows]
    # Subsets that hold every feature are all the same.
    shape = (subsets, size) if size < len(Z) else (1, len(Z))
    drawn = draw_subsets(problem.rng.random(shape), len(Z))
    coefs, rss = subset_fits(Z, row_products(Z, problem.y), drawn)
    # The subsets have one size, so the criterion's penalty cancels.
    weights = (rss.min() / rss) ** (n / 2)
    coefs *= (weights / weights.sum())[:, np.newaxis]
    coef[rows] = np.bincount(drawn.ravel(), coefs.ravel(), minlength=len(Z))
    return Estimate(coef)
