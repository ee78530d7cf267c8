"""Model averaging with weights from delete-one cross-validation."""

import numpy as np

from surescreen.arrays import require_count
from surescreen.averaging.nested import most_correlated
from surescreen.averaging.problem import Estimate, Problem
from surescreen.kernels.least_squares import back_substitute, orthonormalise, unit_box_weights


def mcv(problem: Problem, *, groups: int = 10, group_size: int = 10) -> Estimate:
    """Average least-squares fits to groups of features, formed in order of correlation.

    The weights lie in [0, 1], need not sum to 1, and minimise the delete-one error.

    Parameters
    ----------
    problem : Problem
    groups, group_size : int
        How many groups to form, and of how many features; at most n - 2 are put in one.

    References
    ----------
    Ando and Li (2014), J. Amer. Statist. Assoc. 109, 254-265.
    """
    require_count("groups", groups)
    require_count("group_size", group_size)
    Z, y = problem.Z, problem.y
    size = min(group_size, len(y) - 2)
    order = most_correlated(problem, groups * size)
    members = [order[start : start + size] for start in range(0, len(order), size)]
    coef, held_out = np.zeros(len(Z)), np.zeros((len(members), len(y)))
    for rows, prediction in zip(members, held_out, strict=True):
        Q, R, coordinates, _ = orthonormalise(Z[rows], y)
        coef[rows] = back_substitute(R, coordinates)
        leverage = np.einsum("ki,ki->i", Q, Q)
        others = np.einsum("k,ki->i", coordinates, Q) - leverage * y
        # The other samples say nothing about one of leverage 1, so it is predicted as 0.
        np.divide(others, 1 - leverage, out=prediction, where=leverage < 1 - 1e-10)
    for rows, weight in zip(members, unit_box_weights(held_out, y), strict=True):
        coef[rows] *= weight
    return Estimate(coef)
