"""Sequential model averaging."""

import math

import numpy as np

from surescreen.arrays import require_between, require_count, require_flag
from surescreen.averaging.problem import EXACT_FIT, Estimate, Problem, Step
from surescreen.kernels.sequential import averaging_step


def sma(
    problem: Problem, *, max_steps: int = 200, tolerance: float = 0.001, path: bool = False
) -> Estimate:
    """Average the one-feature fits to the residual with the null model, step after step.

    Parameters
    ----------
    problem : Problem
    max_steps : int
        The most steps to apply. An exact fit ends the steps too.
    tolerance : float
        Stop, without applying the pending step, once the null model's weight has changed by
        less than this fraction since the step before. 0 turns the rule off.
    path : bool
        Whether to keep every step, which takes memory in proportion to steps times p.

    References
    ----------
    Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear
    regression models, supplementary materials.
    """
    require_count("max_steps", max_steps)
    require_between("tolerance", tolerance, 0, 1)
    require_flag("path", path)
    coef, importances = np.zeros(len(problem.Z)), np.zeros(len(problem.Z))
    residual, rss = problem.y.copy(), 0.0 if problem.is_empty else 1.0
    steps, previous, record = 0, -math.inf, []
    while steps < max_steps and rss > EXACT_FIT:
        fits, weights, prediction, log_null = averaging_step(problem.Z, residual, rss)
        # The null weight underflows under a strong signal, so compare its logarithms.
        if abs(math.expm1(min(log_null - previous, 1.0))) < tolerance:
            break
        coef += weights * fits
        importances += weights
        residual -= prediction
        steps, previous, rss = steps + 1, log_null, float(np.square(residual).sum())
        if path:
            record.append(Step(fits, weights, math.exp(log_null)))
    return Estimate(coef, steps, importances, record if path else None)
