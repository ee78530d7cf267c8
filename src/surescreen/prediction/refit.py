"""The Cox model that is fitted to the features which a screen keeps, and its log-rank test."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter
from lifelines.exceptions import ConvergenceError, ConvergenceWarning
from lifelines.statistics import logrank_test

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.moments import standardise

# lifelines' penalizer on standardised features. A screen keeps about one feature for every three
# events, far too many for a plain fit.
RIDGE = 0.1
# A feature is redundant if the earlier ones leave less than this share of its variance.
REDUNDANT = 1e-8


class RefitFailed(ValueError):
    """The Cox model has no finite maximum."""


@dataclass(frozen=True)
class CoxRefit:
    """A fitted model. `dropped` names the features that are constant or repeat earlier ones."""

    coefficients: Floats
    centre: Floats
    dropped: list[Any]
    influence: Floats | None = None
    """Shape (n, k): how the coefficients move with each training sample's weight."""

    def risk(self, X: Floats) -> Floats:
        """The log relative hazard of each row; its mean over the training samples is 0."""
        return ((X - self.centre) * self.coefficients).sum(axis=1)


def refit_cox(
    X: Floats,
    time: Floats,
    event: Flags,
    features: Sequence[Any],
    ridge: float = RIDGE,
    influence: bool = False,
) -> CoxRefit:
    """Fit a Cox model with Efron's ties, leaving out redundant features.

    Parameters
    ----------
    X : ndarray, shape (n, k)
        The kept features, best first.
    time, event : ndarray, shape (n,)
    features : sequence, length k
        Their names.
    ridge : float
        lifelines' penalizer; 0 for a plain fit.
    influence : bool
        Whether to compute `CoxRefit.influence`.

    References
    ----------
    Davidson-Pilon (2019), lifelines, Journal of Open Source Software 4, 1317.
    """
    z = standardise(np.ascontiguousarray(X.T))
    kept = _independent(z)
    coefficients, moves = np.zeros(X.shape[1]), np.zeros(X.shape)
    if len(kept):
        # Ranks give the same fit as the times, on whatever scale those are.
        ranks = 1 + np.searchsorted(np.sort(time), time)
        frame = pd.DataFrame(z[kept].T).add_prefix("x").assign(time=ranks, event=event)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", (ConvergenceWarning, RuntimeWarning))
            try:
                model = CoxPHFitter(penalizer=ridge).fit(frame, "time", "event")
            except ConvergenceError:
                raise RefitFailed("the Cox model did not converge") from None
        spread = X[:, kept].std(axis=0)
        coefficients[kept] = model.params_.to_numpy() / spread
        if influence:
            residuals = model.compute_residuals(frame, "score").sort_index().to_numpy()
            moves[:, kept] = residuals @ model.variance_matrix_.to_numpy() / spread
    dropped = [name for position, name in enumerate(features) if position not in kept]
    return CoxRefit(coefficients, X.mean(axis=0), dropped, moves if influence else None)


def logrank_p(time: Floats, event: Flags, high: Flags) -> float | None:
    """The log-rank p-value between two groups, or None if one is empty or nobody has an event."""
    if high.all() or not high.any() or not event.any():
        return None
    return float(logrank_test(time[high], time[~high], event[high], event[~high]).p_value)


def _independent(z: Floats) -> Ints:
    basis, kept = np.empty((0, z.shape[1])), []
    for position, row in enumerate(z):
        rest = row - (basis @ row) @ basis
        if rest @ rest > REDUNDANT * len(row):
            basis = np.vstack([basis, rest / np.linalg.norm(rest)])
            kept.append(position)
    return np.array(kept, dtype=np.intp)
