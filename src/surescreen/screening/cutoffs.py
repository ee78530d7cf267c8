"""From scores to a ranking, and how much of it to keep."""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.sorting import sort_rows


def default_size(n: int) -> int:
    """floor(n / ln n), the usual number of features to keep from n samples."""
    return math.floor(n / math.log(n))


def rank(scores: Floats, usable: Flags) -> Ints:
    """Order positions by decreasing score; ties to the earlier one, unusable features last."""
    return sort_rows(np.where(usable, -scores, np.inf)[np.newaxis])[1][0].astype(np.intp)
