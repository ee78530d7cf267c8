"""Forward regression."""

from surescreen.averaging.nested import best_prefix, model_size_limit
from surescreen.averaging.problem import Estimate, Problem
from surescreen.kernels.gram import forward_order
from surescreen.kernels.least_squares import row_products


def forward_regression(problem: Problem) -> Estimate:
    """Add the feature that lowers the RSS most, n / ln n times, and cut by the extended BIC.

    References
    ----------
    Wang (2009), J. Amer. Statist. Assoc. 104, 1512-1524.
    """
    fits = row_products(problem.Z, problem.y)
    return best_prefix(problem, forward_order(problem.Z, fits, model_size_limit(problem)))
