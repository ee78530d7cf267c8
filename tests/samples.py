"""Data that several test modules share."""

import numpy as np

from surescreen.screening.catalog import METHODS

CONTINUOUS = [name for name, method in METHODS.items() if "continuous" in method.outcomes]
SURVIVAL = [name for name, method in METHODS.items() if "survival" in method.outcomes]

INDEX = np.arange(1, 201)
SCRAMBLED = 37 * INDEX % 101 + INDEX / 2

# Eight patients
TIME = np.arange(1.0, 9.0)
EVENT = np.array([1, 0, 1, 1, 0, 1, 0, 1])
FEATURE = np.array([3.0, 1, 4, 1, 5, 9, 2, 6])

# Twelve patients, with tied times and tied features
WORKED_TIME = np.array([1, 2, 2, 3, 4.5, 5, 5, 7, 8, 9, 11, 12])
WORKED_EVENT = np.array([1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1, 0], dtype=bool)
WORKED_X = np.array(
    [
        [9.0, 7, 8, 6, 6, 4, 5, 3, 5, 2, 1, 2],
        [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8],
        [0, 1, 0, 2, 1, 0, 2, 2, 1, 0, 1, 1],
    ]
).T

LAWS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "cauchy": lambda rng, shape: rng.standard_cauchy(shape),
    "fourth power": lambda rng, shape: rng.standard_cauchy(shape) ** 4,
    "tied": lambda rng, shape: rng.integers(0, 3, shape).astype(float),
    "rounded": lambda rng, shape: rng.normal(size=shape).round(1),
}


def features(rng, n, per_law=2):
    """Columns of every law, none constant."""
    X = np.hstack([draw(rng, (n, per_law)) for draw in LAWS.values()])
    X[0] += np.ptp(X, axis=0) == 0
    return X


def survival(rng, X, censored=0.3, tied=True):
    """Times that depend on the first column, with at least three events."""
    n = len(X)
    time = rng.exponential(np.exp(np.tanh(X[:, 0]))) * 3 + 0.1
    event = rng.random(n) > censored
    event[:3] = True
    return (np.ceil(time * 2) / 2 if tied else time), event


def outcome_for(method, rng, X):
    """The `y` and `event` arguments that suit a method, with ties."""
    time, event = survival(rng, X)
    return (time, event) if method in SURVIVAL else (time, None)
