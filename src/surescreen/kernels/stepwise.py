"""Forward and backward steps of a linear regression with one or more responses.

Features are centred rows of length 1, and `cross`, shape (q, p), holds their products with
orthogonal responses of length below 1. The loss of a model of k features is Wilks' lambda (for one
response, the share of its variance that is left) times the product of `prices[:k]`.
"""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# A feature with less than this share of its variance left is spanned by the model.
SPANNED = 1e-6
# Losses closer than this ratio are tied, so that rounding never decides a step.
TIE = 1.0 + 1e-9


@reducing_kernel
def normalise(rows: Floats, weights: Floats) -> None:
    """In place, centre rows on their weighted mean, times the weights' roots, to length 1.

    Rows must be of order 1. One that is constant but for rounding becomes 0.
    """
    roots, mass = np.sqrt(weights), weights.sum()
    for row in range(len(rows)):
        values = rows[row]
        mean, squares = _dot(values, weights) / mass, 0.0
        for i in range(len(values)):
            values[i] = (values[i] - mean) * roots[i]
            squares += values[i] * values[i]
        scale = 1.0 / math.sqrt(squares) if squares > SPANNED**2 * mass else 0.0
        for i in range(len(values)):
            values[i] *= scale


@kernel
def grow(
    features: Floats,
    cross: Floats,
    start: Ints,
    allowed: Flags,
    prices: Floats,
    patience: int,
    limit: int,
    least: Floats,
    cache: Floats,
    owners: Ints,
) -> tuple[Ints, float]:
    """Add to `start` the allowed feature that lowers the loss most; return members and loss.

    Stops after `limit` steps, those through `start` included, or `patience` steps after the last
    new low of the loss.

    Parameters
    ----------
    least : shape (p,)
        Lowered in place to the loss of each model that the feature would have completed.
    cache, owners : shapes (c, p) and (c + 1,)
        Products of all features with those in `owners`, whose last entry counts the rows written.
    """
    p = len(features)
    cross, left, scratch = cross.copy(), np.ones(p), np.empty(p)
    basis, members = np.empty((limit, p)), np.empty(limit, np.int64)
    count, idle, loss, lowest = 0, 0, 1.0, np.inf
    for step in range(limit):
        if step < len(start):
            new = start[step]
            if left[new] <= SPANNED:
                continue
        else:
            idle, lowest = (0, loss) if loss * TIE < lowest else (idle + 1, lowest)
            if idle == patience:
                break
            new = _best_addition(cross, left, allowed, loss * prices[count], least, scratch)
            if new < 0:
                break
        basis[count] = _products(features, new, cache, owners)
        loss *= prices[count] * _absorb(basis, count, new, cross, left, scratch)
        members[count] = new
        count += 1
    return members[:count], loss


@kernel
def prune(
    features: Floats, cross: Floats, members: Ints, prices: Floats, least: Floats
) -> tuple[Ints, float]:
    """Drop the member that is missed least until none is left, and return the best model met.

    Its members come in reverse order of dropping, with its loss. `least` is lowered in place to the
    loss of each model that the feature was in.
    """
    k = len(members)
    total, within = np.empty((k, k)), np.empty((k, k))
    for a in range(k):
        for b in range(a + 1):
            product = _dot(features[members[a]], features[members[b]])
            total[a, b] = total[b, a] = product
            for row in cross:
                product -= row[members[a]] * row[members[b]]
            within[a, b] = within[b, a] = product
    # Lambda is det(within) / det(total), so their inverses tell what each member is worth.
    loss = 1.0
    for a in range(k):
        loss *= prices[a] * within[a, a] / total[a, a]
        _sweep(total, a)
        _sweep(within, a)
    order, present = np.empty(k, np.int64), np.ones(k, np.bool_)
    lowest, best = np.inf, 0
    for count in range(k, 0, -1):
        if loss < lowest * TIE:
            lowest, best = min(loss, lowest), count
        weakest, rise = 0, np.inf
        for a in range(k - 1, -1, -1):
            if present[a]:
                least[members[a]] = min(least[members[a]], loss)
                if within[a, a] / total[a, a] * TIE < rise:
                    weakest, rise = a, within[a, a] / total[a, a]
        loss *= rise / prices[count - 1]
        order[count - 1], present[weakest] = members[weakest], False
        _sweep(total, weakest)
        _sweep(within, weakest)
    return (order[:best], lowest) if lowest * TIE < 1.0 else (order[:0], 1.0)


@kernel
def _best_addition(
    cross: Floats, left: Floats, allowed: Flags, priced: float, least: Floats, losses: Floats
) -> int:
    losses[:] = 0.0
    for row in range(len(cross)):
        for j in range(len(left)):
            losses[j] += cross[row, j] * cross[row, j]
    for j in range(len(left)):
        loss = priced * (1.0 - losses[j] / left[j])
        losses[j] = loss if allowed[j] & (left[j] > SPANNED) else np.inf
    for j in range(len(left)):
        least[j] = min(least[j], losses[j])
    best, bar = -1, np.inf
    for j in range(len(left)):
        if losses[j] < bar:
            best, bar = j, losses[j] / TIE
    return best


@kernel
def _absorb(
    basis: Floats, count: int, new: int, cross: Floats, left: Floats, scratch: Floats
) -> float:
    """Take feature `new` out of all features and responses; return the factor on lambda."""
    p, axis, scale = len(left), basis[count], 1.0 / math.sqrt(left[new])
    for earlier in range(count):
        other, overlap = basis[earlier], basis[earlier, new]
        for j in range(p):
            axis[j] -= overlap * other[j]
    for j in range(p):
        axis[j] *= scale
        left[j] -= axis[j] * axis[j]
    effects = cross[:, new] * scale
    scratch[:] = 0.0
    for row in range(len(cross)):
        products, effect = cross[row], effects[row]
        for j in range(p):
            products[j] -= effect * axis[j]
            scratch[j] += effect * products[j]
    # Stretch the residual responses back to orthonormal, so that shares of them simply add up.
    remaining = 1.0 - _dot(effects, effects)
    stretch = 1.0 / (remaining + math.sqrt(remaining))
    for row in range(len(cross)):
        products, effect = cross[row], stretch * effects[row]
        for j in range(p):
            products[j] += effect * scratch[j]
    return remaining


@kernel
def _products(features: Floats, feature: int, cache: Floats, owners: Ints) -> Floats:
    for slot in range(len(cache)):
        if owners[slot] == feature:
            return cache[slot]
    slot = owners[-1] % len(cache)
    owners[slot] = feature
    owners[-1] += 1
    _multiply(features, features[feature], cache[slot])
    return cache[slot]


@kernel
def _sweep(matrix: Floats, pivot: int) -> None:
    """Exchange one variable in place: sweeping all inverts, and sweeping again undoes."""
    scale = 1.0 / matrix[pivot, pivot]
    matrix[pivot, pivot] = 1.0
    for b in range(len(matrix)):
        matrix[pivot, b] *= scale
    for a in range(len(matrix)):
        if a != pivot:
            factor, matrix[a, pivot] = matrix[a, pivot], 0.0
            for b in range(len(matrix)):
                matrix[a, b] -= factor * matrix[pivot, b]


@reducing_kernel
def _multiply(rows: Floats, vector: Floats, products: Floats) -> None:
    for row in range(len(rows)):
        total = 0.0
        for i in range(len(vector)):
            total += rows[row, i] * vector[i]
        products[row] = total


@reducing_kernel
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
