"""One step of sequential model averaging, in a single pass over the features."""

import math

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.compile import kernel, reducing_kernel

# Values in a tile of rows, which stays in cache between its two uses.
_TILE_VALUES = 16_384
# Beside the largest weight, 1, even a million such weights add less than 1e-14.
_NEGLIGIBLE = 1e-20
# Keeps the squared correlation below 1 against rounding.
_LEAST_UNEXPLAINED = 1e-15


@kernel
def averaging_step(Z: Floats, residual: Floats, rss: float) -> tuple[Floats, Floats, Floats, float]:
    """Average the one-column fits of the unit rows of Z (p, n) with the null model.

    Return the fits (p,), their weights (p,), the averaged prediction (n,) and the logarithm of
    the null model's weight. Weights are held relative to the best column so far, so they cannot
    overflow, and a tile can be added to the prediction before the later ones are seen.
    """
    p, n = Z.shape
    size = max(_TILE_VALUES // n // 4, 1) * 4
    fits, weights, prediction = np.empty(p), np.empty(p), np.zeros(n)
    references, scratch = np.empty(-(-p // size)), np.empty(size)
    best, total = 1.0, 0.0
    for tile, start in enumerate(range(0, p, size)):
        rows = slice(start, start + size)
        fit, weight = fits[rows], weights[rows]
        least = max(1 - _products(Z[rows], residual, fit) / rss, _LEAST_UNEXPLAINED)
        if least < best:
            shrink = (least / best) ** (n / 2)
            prediction *= shrink
            best, total = least, total * shrink
        references[tile] = best
        total += _relative_weights(fit, rss, best, n, scratch, weight)
        _accumulate(Z[rows], fit, weight, prediction)

    null = math.log(n) / 2 + math.log(p) + n / 2 * math.log(best)
    log_sum = np.logaddexp(null, math.log(total))
    prediction *= math.exp(-log_sum)
    for tile, start in enumerate(range(0, p, size)):
        weight = weights[start : start + size]
        weight *= math.exp(n / 2 * math.log(best / references[tile]) - log_sum)
    return fits, weights, prediction, null - log_sum


@reducing_kernel
def _products(Z: Floats, residual: Floats, fits: Floats) -> float:
    """Fill `fits` four rows at a time, and return the largest square."""
    last, largest = len(Z) - 1, 0.0
    for a in range(0, len(Z), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        s = t = u = v = 0.0
        for i in range(len(residual)):
            s += Z[a, i] * residual[i]
            t += Z[b, i] * residual[i]
            u += Z[c, i] * residual[i]
            v += Z[d, i] * residual[i]
        fits[a], fits[b], fits[c], fits[d] = s, t, u, v
        largest = max(largest, s * s, t * t, u * u, v * v)
    return largest


@reducing_kernel
def _relative_weights(
    fits: Floats, rss: float, best: float, n: int, base: Floats, weights: Floats
) -> float:
    """Fill `weights` with (best / unexplained share)^(n / 2), and return their sum.

    Repeated squaring runs in SIMD lanes, which a logarithm and an exponential do not.
    """
    for j in range(len(fits)):
        base[j] = best / max(1 - fits[j] * fits[j] / rss, best)
        weights[j] = math.sqrt(base[j]) if n & 1 else 1.0
    power = n >> 1
    while power:
        for j in range(len(fits)):
            weights[j] *= base[j] if power & 1 else 1.0
            base[j] *= base[j]
        power >>= 1
    total = 0.0
    for j in range(len(fits)):
        total += weights[j]
    return total


@kernel
def _accumulate(Z: Floats, fits: Floats, weights: Floats, prediction: Floats) -> None:
    whole = len(Z) - len(Z) % 4
    for j in range(0, whole, 4):
        if weights[j] + weights[j + 1] + weights[j + 2] + weights[j + 3] < _NEGLIGIBLE:
            continue
        s, t = weights[j] * fits[j], weights[j + 1] * fits[j + 1]
        u, v = weights[j + 2] * fits[j + 2], weights[j + 3] * fits[j + 3]
        for i in range(len(prediction)):
            prediction[i] += s * Z[j, i] + t * Z[j + 1, i] + u * Z[j + 2, i] + v * Z[j + 3, i]
    for j in range(whole, len(Z)):
        s = weights[j] * fits[j]
        for i in range(len(prediction)):
            prediction[i] += s * Z[j, i]
