"""From scores to a ranking, and how much of it to keep."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.sorting import sort_rows

# Scores that differ by less than this share of their size differ only by rounding.
ROUNDING = 1e-11
# The statistics of an iterated fit carry more error, which does not shrink with them.
FITTED_ROUNDING = 1e-9


def default_size(n: int) -> int:
    """floor(n / ln n), the usual number of features to keep from n samples."""
    return math.floor(n / math.log(n))


def rank(scores: Floats, usable: Flags) -> Ints:
    """Order positions by decreasing score; ties to the earlier one, unusable features last."""
    return sort_rows(np.where(usable, -scores, np.inf)[np.newaxis])[1][0].astype(np.intp)


def settle_ties(scores: Floats, usable: Flags) -> Ints:
    """Make scores that only rounding separates equal, in place, and return their ranking.

    Discrete features often tie exactly, and their order must not turn on units or row order.
    """
    ranking = rank(scores, usable)
    order = ranking[: np.count_nonzero(usable)]
    if len(order) < 2:
        return ranking
    ordered = scores[order]
    # A score that should be 0 has the error of a typical one.
    sizes = np.maximum(np.abs(ordered[1:]), abs(ordered[len(order) // 2]))
    apart = ordered[:-1] - ordered[1:] > ROUNDING * sizes
    if (apart | (ordered[:-1] == ordered[1:])).all():
        return ranking
    first = np.concatenate([[True], apart])
    scores[order] = ordered[first][np.cumsum(first) - 1]
    return rank(scores, usable)


def ascending(values: Floats) -> Ints:
    """Order positions by value; those that only a fit's rounding separates stay in their order."""
    order = np.argsort(values)
    ordered = values[order]
    levels = np.cumsum(np.append(False, ordered[1:] > ordered[:-1] + FITTED_ROUNDING))
    return np.sort(levels * len(values) + order) % len(values)
