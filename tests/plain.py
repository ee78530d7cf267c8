"""Each score as its formula reads, with n-by-n matrices: the oracle for the fast kernels."""

import numpy as np
from scipy.stats import rankdata


def distances(v):
    return np.abs(np.subtract.outer(v, v))


def distance_covariance(a, b, masses=None):
    v = np.full(len(a), 1 / len(a)) if masses is None else masses / masses.sum()
    return v @ (a * b) @ v + (v @ a @ v) * (v @ b @ v) - 2 * v @ ((a @ v) * (b @ v))


def dcor(x, y):
    a, b = distances(x), distances(y)
    variances = distance_covariance(a, a) * distance_covariance(b, b)
    return np.sqrt(max(distance_covariance(a, b), 0) / np.sqrt(variances)) if variances else 0.0


def ranks(v, highest=True):
    return rankdata(v, "max" if highest else "average") / len(v)


def standardised(x, ddof=0):
    return (x - x.mean()) / x.std(ddof=ddof)


def kendall(x, y):
    s, t = np.sign(np.subtract.outer(x, x)), np.sign(np.subtract.outer(y, y))
    return (s * t).sum() / np.sqrt((s * s).sum() * (t * t).sum())


def kaplan_meier(time, event, at, before=False, masses=None):
    masses = np.ones(len(time)) if masses is None else masses
    steps = np.unique(time[event & (masses > 0)])
    factors = np.array(
        [1 - masses[event & (time == s)].sum() / masses[time >= s].sum() for s in steps]
    )
    return np.array([factors[steps < t if before else steps <= t].prod() for t in at])


CONTINUOUS = {
    "sis": lambda x, y, published: abs(np.mean(standardised(x) * standardised(y))),
    "dc-sis": lambda x, y, published: dcor(x, y),
    "sirs": lambda x, y, published: np.mean((standardised(x) @ np.less.outer(y, y) / len(x)) ** 2),
    "rrcs": lambda x, y, published: abs(kendall(x, y)),
    "dc-rosis": lambda x, y, published: dcor(x, ranks(y)),
    "dc-2rosis": lambda x, y, published: dcor(ranks(x, published), ranks(y)),
}

SURVIVAL = {
    "rcdcs": lambda x, t, e, published: dcor(ranks(x, published), 1 - kaplan_meier(t, e, t)),
}
