"""A job to time beside a peer, how it is timed, and the data that it gets."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

SIZES = ((100, 1000), (200, 20_000), (2000, 2000))


@dataclass
class Case:
    job: str
    ours: Callable
    peer: str
    theirs: Callable
    remark: Callable = str  # on the peer, once both have run
    rounds: int = 1  # taking turns evens out a machine whose speed drifts


class Seconds(float):
    """What a function returns if it has timed itself."""


def best_time(function, seconds=1.0):
    """The best of at least two runs; the first may compile."""
    times = []
    while len(times) < 2 or sum(times[1:]) < seconds:
        start = time.perf_counter()
        result = function()
        if isinstance(result, Seconds):
            return result
        times.append(time.perf_counter() - start)
    return min(times)


def importing(name):
    return partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True)


def data(n, p, tied=False):
    """Features, and by kind of outcome the `y` and `event` that go with them."""
    rng = np.random.default_rng(0)
    X = rng.binomial(2, 0.3, (n, p)).astype(float) if tied else rng.normal(size=(n, p))
    y = X[:, 0] + rng.normal(size=n)
    failure, censoring = np.exp(y), rng.exponential(4, n)
    survival = np.minimum(failure, censoring), failure <= censoring
    return X, {"continuous": (y, None), "survival": survival, "classes": (y > 0.3, None)}
