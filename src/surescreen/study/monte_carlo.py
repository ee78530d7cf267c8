"""Estimates over replicates, their Monte Carlo errors, and when a published number agrees."""

import math

import numpy as np

from surescreen.arrays import Floats
from surescreen.study.metrics import Statistic

RESAMPLES = 1000
STANDARD_ERRORS = 3
_WHOLE = {"proportion": 1, "percent": 100}


def estimate(statistic: Statistic, values: Floats) -> Floats:
    """Summarise replicates along the last axis."""
    match statistic:
        case "proportion" | "percent" | "mean":
            return values.mean(axis=-1)
        case "sd":
            return values.std(axis=-1, ddof=min(1, values.shape[-1] - 1))
        case "median":
            return np.median(values, axis=-1)
        case "rsd":
            lower, upper = np.quantile(values, [0.25, 0.75], axis=-1)
            return (upper - lower) / 1.34


def standard_error(
    statistic: Statistic, values: Floats, size: int, rng: np.random.Generator
) -> float:
    """The standard deviation that the statistic would have over `size` replicates like these."""
    if statistic in _WHOLE or statistic == "mean":
        return float(values.std(ddof=statistic == "mean" and len(values) > 1) / math.sqrt(size))
    resamples = np.sort(rng.choice(values, (RESAMPLES, size)))  # sorted, quantiles come sooner
    return float(estimate(statistic, resamples).std(ddof=1))


def tolerance(
    statistic: Statistic,
    values: Floats,
    published: float,
    published_replicates: int,
    decimals: int,
    rng: np.random.Generator,
) -> float:
    """The largest gap that chance and rounding explain.

    That is three standard errors of the difference between two independent runs, ours and the
    published one, plus half a unit of the last printed digit.
    """
    ours, theirs = len(values), published_replicates
    if whole := _WHOLE.get(statistic):
        pooled = (values.sum() + published * theirs) / (ours + theirs)
        error = math.sqrt(pooled * (whole - pooled) * (1 / ours + 1 / theirs))
    else:
        error = standard_error(statistic, values, theirs, rng) * math.sqrt(1 + theirs / ours)
    return STANDARD_ERRORS * error + 0.5 * 10.0**-decimals
