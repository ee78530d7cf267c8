"""Recursions across features, for simulating covariates."""

import math

from surescreen.arrays import Floats
from surescreen.kernels.compile import kernel


@kernel
def autoregress(noise: Floats, rho: float) -> None:
    """Turn independent rows of unit variance, in place, into a stationary AR(1) sequence."""
    fresh = math.sqrt(1.0 - rho * rho)
    for row in range(1, noise.shape[0]):
        previous, current = noise[row - 1], noise[row]
        for i in range(noise.shape[1]):
            current[i] = rho * previous[i] + fresh * current[i]
