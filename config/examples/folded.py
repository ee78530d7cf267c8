"""A screening method is a function from the data to one score per column."""

import numpy as np
from scipy.stats import rankdata


def score(X, y):
    """The larger rank correlation of y with a feature, or with its distance from the median."""
    ranks = rankdata(y) - (len(y) + 1) / 2
    folded = np.abs(X - np.median(X, axis=0))
    return np.maximum(*(np.abs(ranks @ rankdata(each, axis=0)) for each in (X, folded)))
