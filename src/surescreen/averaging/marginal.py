"""Least squares after sure independence screening."""

from surescreen.averaging.nested import best_prefix, model_size_limit, most_correlated
from surescreen.averaging.problem import Estimate, Problem


def sis(problem: Problem) -> Estimate:
    """Regress on the k most correlated features, with k up to n / ln n by the extended BIC.

    References
    ----------
    Fan and Lv (2008), J. R. Stat. Soc. B 70, 849-911.
    """
    return best_prefix(problem, most_correlated(problem, model_size_limit(problem)))
