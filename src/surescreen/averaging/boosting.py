"""Componentwise L2 boosting."""

import numpy as np

from surescreen.arrays import require_between, require_count
from surescreen.averaging.problem import Estimate, Problem
from surescreen.kernels.gram import boosting_path
from surescreen.kernels.least_squares import row_products


def boosting(problem: Problem, *, max_steps: int = 100, rate: float = 0.1) -> Estimate:
    """Add a share of the best one-feature fit to the residual, and cut by the corrected AIC.

    Parameters
    ----------
    problem : Problem
    max_steps : int
        The steps to run before cutting.
    rate : float
        The share of each fit that is added.

    References
    ----------
    Buehlmann (2006), Ann. Statist. 34, 559-583.
    """
    require_count("max_steps", max_steps)
    require_between("rate", rate, 0, 1)
    p, n = problem.Z.shape
    coef = np.zeros(p)
    if problem.is_empty:
        return Estimate(coef, 0)
    fits = row_products(problem.Z, problem.y)
    chosen, changes, rss, df = boosting_path(problem.Z, fits, int(max_steps), float(rate))
    penalty = np.divide(n + df, n - df - 2, out=np.full(len(df), np.inf), where=df < n - 2)
    steps = int(np.argmin(np.log(rss) + penalty))
    np.add.at(coef, chosen[:steps], changes[:steps])
    return Estimate(coef, steps)
