"""The Kaplan-Meier estimator."""

from typing import NamedTuple

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.survival import product_limit


class Curve(NamedTuple):
    """A survival curve just before each sample's time, S(t-), and at it, S(t)."""

    before: Floats
    at: Floats


def kaplan_meier(times: Floats, event: Flags, masses: Floats | None = None) -> Curve:
    """Estimate the survival curve at the samples' own times.

    Parameters
    ----------
    times, event : ndarray, shape (k, n)
        One data set per row, with ascending times. Pass ``~event`` for the censoring curve G.
        The risk set at s is everyone with a time of s or later.
    masses : ndarray, shape (m, n), optional
        Weights of the samples, one curve per row; k is then 1 or m.

    Returns
    -------
    Curve
        Two arrays with a row for each curve.

    References
    ----------
    Kaplan and Meier (1958), J. Amer. Statist. Assoc. 53, 457-481.

    Examples
    --------
    >>> kaplan_meier(np.array([[1.0, 2, 3, 4]]), np.array([[True, False, True, False]])).at
    array([[0.75 , 0.75 , 0.375, 0.375]])
    """
    masses = np.ones((1, times.shape[1])) if masses is None else masses
    return Curve(*product_limit(times, event.astype(np.float64), masses))


def stratified_kaplan_meier(times: Floats, event: Flags, strata: Ints) -> Curve:
    """Give each sample the curve of its own stratum.

    Parameters
    ----------
    times, event : ndarray, shape (1 or m, n)
        As in `kaplan_meier`.
    strata : ndarray, shape (m, n)
        Small whole numbers from 0; each row is another way to stratify.
    """
    curve = Curve(np.empty(strata.shape), np.empty(strata.shape))
    for stratum in range(int(strata.max()) + 1):
        members = strata == stratum
        within = kaplan_meier(times, event, members.astype(np.float64))
        for own, values in zip(curve, within, strict=True):
            np.copyto(own, values, where=members)
    return curve
