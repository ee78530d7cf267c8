"""Distributions of independent values, by name."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from surescreen.arrays import Floats

_DRAW: dict[str, Callable[[np.random.Generator, Any], Floats]] = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "cauchy": lambda rng, shape: rng.standard_cauchy(shape),
    "exponential": lambda rng, shape: rng.standard_exponential(shape),
    "uniform": lambda rng, shape: rng.random(shape),
    "laplace": lambda rng, shape: rng.laplace(size=shape),
    "logistic": lambda rng, shape: rng.logistic(size=shape),
    "gumbel": lambda rng, shape: rng.gumbel(size=shape),
    "lognormal": lambda rng, shape: rng.lognormal(size=shape),
}
_VARIANCES = {
    "normal": 1.0,
    "cauchy": math.inf,
    "exponential": 1.0,
    "uniform": 1 / 12,
    "laplace": 2.0,
    "logistic": math.pi**2 / 3,
    "gumbel": math.pi**2 / 6,
    "lognormal": (math.e - 1) * math.e,
}
NAMES = "|".join([*_DRAW, r"t[1-9]\d*(\.\d+)?"])


def require_known(name: str) -> str:
    """Refuse a name that is no distribution."""
    if not re.fullmatch(NAMES, name):
        raise ValueError(
            f"unknown distribution {name!r}; choose from {', '.join(_DRAW)}, "
            "or t with its degrees of freedom, such as t3"
        )
    return name


def draw_noise(name: str, shape: Any, rng: np.random.Generator) -> Floats:
    """Draw from a distribution in its standard form."""
    return _DRAW[name](rng, shape) if name in _DRAW else rng.standard_t(float(name[1:]), shape)


def variance(name: str) -> float:
    """Return the distribution's variance, which may be infinite."""
    if name in _VARIANCES:
        return _VARIANCES[name]
    df = float(name[1:])
    return df / (df - 2) if df > 2 else math.inf
