"""What every method is given and what it returns, free of the data's units."""

from dataclasses import dataclass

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
