"""Small least-squares problems on rows of unit length."""

import math

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.compile import kernel, reducing_kernel

# A row with less of its squared length outside the span of the earlier rows adds nothing.
_DEPENDENT = 1e-10


@reducing_kernel
def row_products(Z: Floats, y: Floats) -> Floats:
    """Return Z y. Unlike BLAS, this gives copies of a row the same result, on any thread count."""
    products = np.empty(len(Z))
    for j in range(len(Z)):
        total = 0.0
        for i in range(len(y)):
            total += Z[j, i] * y[i]
        products[j] = total
    return products


@kernel
def orthonormalise(Z: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Run modified Gram-Schmidt on the rows of Z (k, n), with y (n,) as a last row.

    Return Q (k, n) and the upper triangle R (k, k) with Z = R'Q, the coordinates of y (k,), and
    the residual sum of squares after 0..k rows. A dependent row is 0 in Q and gets coefficient 0.
    """
    k = len(Z)
    Q, R, rss = np.empty((k + 1, len(y))), np.zeros((k, k + 1)), np.empty(k + 1)
    Q[:k], Q[k] = Z, y
    rss[0] = row_products(Q[k:], y)[0]
    for a in range(k):
        q = Q[a]
        products = row_products(Q[a:], q)
        if products[0] > _DEPENDENT:
            R[a, a:] = products / math.sqrt(products[0])
            q /= R[a, a]
        else:
            R[a, a], q[:] = 1.0, 0.0
        for b in range(a + 1, k + 1):
            overlap = R[a, b]
            for i in range(len(y)):
                Q[b, i] -= overlap * q[i]
        rss[a + 1] = row_products(Q[k:], Q[k])[0]
    return Q[:k], R[:, :k].copy(), R[:, k].copy(), rss


@kernel
def back_substitute(R: Floats, coordinates: Floats) -> Floats:
    """Solve the leading block of the upper triangle R that `coordinates` has the length of."""
    coef = coordinates.copy()
    for a in range(len(coef) - 1, -1, -1):
        for b in range(a + 1, len(coef)):
            coef[a] -= R[a, b] * coef[b]
        coef[a] /= R[a, a]
    return coef


@kernel
def unit_box_weights(predictions: Floats, y: Floats) -> Floats:
    """Minimise |y - w'predictions| over w in [0, 1]^k, by coordinate descent to convergence."""
    k = len(predictions)
    gram, slope, weights = np.empty((k, k)), row_products(predictions, y), np.zeros(k)
    for a in range(k):
        gram[a] = row_products(predictions, predictions[a])
    for _ in range(1_000_000):
        largest = 0.0
        for a in range(k):
            if gram[a, a] > 0:
                change = min(max(weights[a] + slope[a] / gram[a, a], 0.0), 1.0) - weights[a]
                weights[a] += change
                for b in range(k):
                    slope[b] -= change * gram[a, b]
                largest = max(largest, abs(change))
        if largest < 1e-14:
            break
    return weights
