"""Orders of the features, and the choice among the nested models that an order gives."""

import math

import numpy as np

from surescreen.arrays import Ints
from surescreen.averaging.problem import EXACT_FIT, Estimate, Problem
from surescreen.kernels.least_squares import back_substitute, orthonormalise, row_products


def model_size_limit(problem: Problem) -> int:
    """Return floor(n / ln n), or less if that many features are absent or would fit anything."""
    p, n = problem.Z.shape
    return min(int(n / math.log(n)), n - 1 - problem.centred, p)


def most_correlated(problem: Problem, count: int) -> Ints:
    """Return up to `count` features by falling absolute correlation; ties go to the earlier."""
    weakness = -np.abs(row_products(problem.Z, problem.y))
    limit = np.partition(weakness, count)[count] if count < len(weakness) else 0.0
    candidates = np.flatnonzero(weakness <= limit)
    return candidates[np.argsort(weakness[candidates], kind="stable")[:count]]


def best_prefix(problem: Problem, order: Ints) -> Estimate:
    """Fit least squares to the first k features of `order`, with k >= 0 of least extended BIC."""
    p, n = problem.Z.shape
    coef = np.zeros(p)
    if problem.is_empty:
        return Estimate(coef, 0)
    _, R, coordinates, rss = orthonormalise(problem.Z[order], problem.y)
    penalty = np.arange(len(rss)) * (math.log(n) + 2 * math.log(p))
    size = int(np.argmin(n * np.log(np.maximum(rss, EXACT_FIT)) + penalty))
    coef[order[:size]] = back_substitute(R, coordinates[:size])
    return Estimate(coef, size)
