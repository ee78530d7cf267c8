"""What every method is given and what it returns, free of the data's units."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from surescreen.arrays import Floats

# A response of unit length with a smaller residual sum of squares is fitted exactly.
EXACT_FIT = 1e-24


@dataclass(frozen=True)
class Problem:
    """Features in the rows of `Z` (p, n) and a response `y` (n,), each of unit length.

    No feature is constant. Methods share the arrays, and must not modify them.
    """

    Z: Floats
    y: Floats
    centred: bool
    rng: np.random.Generator

    @property
    def is_empty(self) -> bool:
        """Whether there is no feature, or nothing to predict because `y` is 0."""
        return len(self.Z) == 0 or not self.y.any()


@dataclass(frozen=True)
class Step:
    """A step that adds `weights * fits`, both of shape (p,), to the coefficients."""

    fits: Floats
    weights: Floats
    null_weight: float


@dataclass(frozen=True)
class Estimate:
    """Coefficients (p,) of the rows of Z, with whatever else the method reports."""

    coef: Floats
    steps: int | None = None
    importances: Floats | None = None
    path: list[Step] | None = None


def require_count(name: str, value: Any) -> None:
    """Refuse an option that is not a positive whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}")


def require_between(name: str, value: Any, low: float, high: float = math.inf) -> None:
    """Refuse an option that is not a number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")


def require_flag(name: str, value: Any) -> None:
    """Refuse an option that is neither True nor False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}")
