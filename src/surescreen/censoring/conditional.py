"""Estimators of G(t | X), the chance of being uncensored at t given a few covariates.

Each takes covariates, shape (k, n), and ascending times with their event flags, shape (n,). It
returns every sample's own curve at its own time.
"""

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.censoring.kaplan_meier import Curve, kaplan_meier
from surescreen.kernels.cox_regression import fit_cox
from surescreen.kernels.moments import standardise

# Keeps the fit finite if a covariate separates the censored samples, and is otherwise negligible.
RIDGE = 1e-6
SLICES = 3
SECOND_DIRECTION = 0.2
CHUNK_VALUES = 65_536


def cox_censoring(covariates: Floats, times: Floats, event: Flags) -> Curve:
    """A proportional hazards model of the censoring times, with Breslow's baseline.

    References
    ----------
    Lu and Li (2011), Biometrics 67, 513-523.
    """
    z = standardise(covariates)
    log_risk = fit_cox(z, times, ~event, RIDGE) @ z
    first, after = (np.searchsorted(times, times, side) for side in ("left", "right"))
    log_at_risk = np.logaddexp.accumulate(log_risk[::-1])[::-1][first]
    log_hazard = np.logaddexp.accumulate([-np.inf, *np.where(event, -np.inf, -log_at_risk)])
    return Curve(*(np.exp(-np.exp(log_hazard[stop] + log_risk)) for stop in (first, after)))


def beran_censoring(covariates: Floats, times: Floats, event: Flags) -> Curve:
    """Kaplan-Meier curves of the censoring times, weighted by nearness in one or two directions.

    The kernel is normal, with Scott's bandwidth.

    References
    ----------
    Beran (1981), Nonparametric regression with randomly censored survival data.
    """
    directions = inverse_regression(covariates, times, event)
    n = len(times)
    directions = directions * n ** (1 / (len(directions) + 4))
    curve = Curve(np.empty(n), np.empty(n))
    for rows in np.array_split(np.arange(n), -(-n * n // CHUNK_VALUES)):
        squares = sum(np.subtract.outer(d[rows], d) ** 2 for d in directions)
        local = kaplan_meier(times[np.newaxis], ~event[np.newaxis], np.exp(-0.5 * squares))
        for own, everyones in zip(curve, local, strict=True):
            own[rows] = everyones[np.arange(len(rows)), rows]
    return curve


def inverse_regression(covariates: Floats, times: Floats, event: Flags) -> Floats:
    """Reduce covariates to one or two directions of unit variance, shape (1 or 2, n).

    Events and censored samples are sliced apart. The second direction is kept if it explains a
    fifth as much as the first.

    References
    ----------
    Li (1991), J. Amer. Statist. Assoc. 86, 316-327.
    """
    n = len(times)
    _, singular, rows = np.linalg.svd(standardise(covariates), full_matrices=False)
    white = rows[singular > 1e-8 * singular[0]] * np.sqrt(n)
    between = np.zeros((len(white), len(white)))
    for group in filter(np.any, (event, ~event)):
        slices = SLICES * np.searchsorted(times[group], times[group]) // group.sum()
        for label in np.unique(slices):
            members = white[:, group][:, slices == label]
            between += np.outer(members.sum(axis=1), members.mean(axis=1)) / n
    explained, vectors = np.linalg.eigh(between)
    kept = 1 + int(len(white) > 1 and explained[-2] >= SECOND_DIRECTION * explained[-1])
    return vectors[:, -kept:].T @ white
