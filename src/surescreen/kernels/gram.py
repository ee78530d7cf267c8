"""Regressions that work from the inner products of the unit rows of Z (p, n).

The response has unit length too, and `fits` (p,) holds its products with the rows.
"""

import math

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# A row with less of its squared length outside the span of the earlier rows adds nothing.
_DEPENDENT = 1e-10
# Inner products cannot resolve a smaller residual sum of squares.
_EXACT = 1e-13


@reducing_kernel
def _multiply(Z: Floats, left: Ints, right: Ints, start: int, out: Floats) -> None:
    """Set out[a, b] to Z[left[a]] . Z[right[b]] for up to four `left` rows, and b from `start`.

    Sixteen sums at once take one load for every two multiplications.
    """
    rows, last = len(left) - 1, len(right) - 1
    a0, a1, a2, a3 = 0, min(1, rows), min(2, rows), min(3, rows)
    l0, l1, l2, l3 = left[a0], left[a1], left[a2], left[a3]
    for b0 in range(start, len(right), 4):
        b1, b2, b3 = min(b0 + 1, last), min(b0 + 2, last), min(b0 + 3, last)
        r0, r1, r2, r3 = right[b0], right[b1], right[b2], right[b3]
        s0 = s1 = s2 = s3 = t0 = t1 = t2 = t3 = u0 = u1 = u2 = u3 = v0 = v1 = v2 = v3 = 0.0
        for i in range(Z.shape[1]):
            s, t, u, v = Z[l0, i], Z[l1, i], Z[l2, i], Z[l3, i]
            z0, z1, z2, z3 = Z[r0, i], Z[r1, i], Z[r2, i], Z[r3, i]
            s0, s1, s2, s3 = s0 + s * z0, s1 + s * z1, s2 + s * z2, s3 + s * z3
            t0, t1, t2, t3 = t0 + t * z0, t1 + t * z1, t2 + t * z2, t3 + t * z3
            u0, u1, u2, u3 = u0 + u * z0, u1 + u * z1, u2 + u * z2, u3 + u * z3
            v0, v1, v2, v3 = v0 + v * z0, v1 + v * z1, v2 + v * z2, v3 + v * z3
        out[a0, b0], out[a0, b1], out[a0, b2], out[a0, b3] = s0, s1, s2, s3
        out[a1, b0], out[a1, b1], out[a1, b2], out[a1, b3] = t0, t1, t2, t3
        out[a2, b0], out[a2, b1], out[a2, b2], out[a2, b3] = u0, u1, u2, u3
        out[a3, b0], out[a3, b1], out[a3, b2], out[a3, b3] = v0, v1, v2, v3


@kernel
def _upper_gram(Z: Floats, rows: Ints, out: Floats) -> None:
    for a in range(0, len(rows), 4):
        _multiply(Z, rows[a : a + 4], rows, a, out[a:])


@kernel
def _gram_row(Z: Floats, j: int, promise: Floats, slots: Ints, store: Floats) -> Floats:
    """Return row j of Z Z', which `store` holds at slots[j] once it has been computed.

    A pass over Z costs about as much for four rows as for one, so it also computes the three
    most promising rows that are not yet stored.
    """
    if slots[j] < 0:
        used, batch = slots.max() + 1, np.full(4, j)
        count = min(4, len(Z) - used)
        slots[j] = used
        for place in range(1, count):
            best = -1.0
            for other in range(len(Z)):
                if promise[other] > best and slots[other] < 0:
                    best, batch[place] = promise[other], other
            slots[batch[place]] = used + place
        _multiply(Z, batch[:count], np.arange(len(Z)), 0, store[used:])
    return store[slots[j]]


@kernel
def _first_largest(values: Floats) -> int:
    """Locate the largest of values that are not negative, by their bits, which allow SIMD."""
    bits, largest = values.view(np.int64), 0
    for j in range(len(bits)):
        largest = max(largest, bits[j])
    j = 0
    while bits[j] < largest:
        j += 1
    return j


@kernel
def _eliminate(U: Floats, count: int, column: int, start: int, stop: int) -> None:
    """Subtract U[t, column] U[t] from U[count], for t < count, in columns `start` to `stop`."""
    span = range(np.uint64(start), np.uint64(stop))  # unsigned, or each index is tested for < 0
    whole = count - count % 4
    for t in range(0, whole, 4):
        a, b, c, d = U[t, column], U[t + 1, column], U[t + 2, column], U[t + 3, column]
        for j in span:
            U[count, j] -= a * U[t, j] + b * U[t + 1, j] + c * U[t + 2, j] + d * U[t + 3, j]
    for t in range(whole, count):
        a = U[t, column]
        for j in span:
            U[count, j] -= a * U[t, j]


@kernel
def forward_order(Z: Floats, fits: Floats, steps: int) -> Ints:
    """Return the rows in the order that forward regression adds them, at most `steps` of them."""
    p = len(Z)
    slots, store = np.full(p, -1), np.empty((min(4 * steps, p), p))
    U, order = np.empty((steps, p)), np.empty(steps, np.int64)
    fits, outside, gain, rss = fits.copy(), np.ones(p), fits * fits, 1.0
    for step in range(steps):
        best = _first_largest(gain)
        if gain[best] == 0 or rss < _EXACT:
            return order[:step]
        order[step], rss = best, rss - gain[best]
        row = _gram_row(Z, best, gain, slots, store)
        for j in range(p):
            U[step, j] = row[j]
        _eliminate(U, step, best, 0, p)
        scale = 1 / math.sqrt(outside[best])
        coordinate = fits[best] * scale
        for j in range(p):
            U[step, j] *= scale
            fits[j] -= coordinate * U[step, j]
            outside[j] -= U[step, j] ** 2
            gain[j] = fits[j] ** 2 / outside[j] if outside[j] > _DEPENDENT else 0.0
    return order


@kernel
def boosting_path(
    Z: Floats, fits: Floats, steps: int, rate: float
) -> tuple[Ints, Floats, Floats, Floats]:
    """Run componentwise L2 boosting.

    Return each step's row and change of coefficient, then the residual sum of squares and the
    trace of the boosting operator after 0..steps steps.
    """
    p = len(Z)
    slots, store = np.full(p, -1), np.empty((min(4 * steps, p), p))
    chosen, changes, rss = np.empty(steps, np.int64), np.empty(steps), np.ones(steps + 1)
    fits, gain = fits.copy(), fits * fits
    for step in range(steps):
        chosen[step] = best = _first_largest(gain)
        changes[step] = change = rate * fits[best]
        rss[step + 1] = max(rss[step] - rate * (2 - rate) * gain[best], _EXACT)
        row = _gram_row(Z, best, gain, slots, store)
        for j in range(p):
            fits[j] -= change * row[j]
            gain[j] = fits[j] ** 2

    # The n-by-n operator B matters only through z_a'(I - B) z_b, for the rows that were chosen.
    rows = np.unique(chosen)
    gram, traces = store[slots[rows]][:, rows].copy(), np.zeros(steps + 1)
    remaining = gram.copy()
    for step, k in enumerate(np.searchsorted(rows, chosen)):
        removed = rate * remaining[k]
        traces[step + 1] = traces[step] + removed[k]
        for a in range(len(rows)):
            overlap = gram[k, a]
            for b in range(len(rows)):
                remaining[a, b] -= overlap * removed[b]
    return chosen, changes, rss, traces


@kernel
def draw_subsets(uniforms: Floats, p: int) -> Ints:
    """Turn each row of numbers in [0, 1) into as many distinct positions below p."""
    pool, subsets = np.arange(p), np.empty(uniforms.shape, np.int64)
    for s in range(len(uniforms)):
        for a in range(uniforms.shape[1]):
            b = a + int(uniforms[s, a] * (p - a))
            pool[a], pool[b] = pool[b], pool[a]
            subsets[s, a] = pool[a]
    return subsets


@kernel
def subset_fits(Z: Floats, fits: Floats, subsets: Ints) -> tuple[Floats, Floats]:
    """Regress on each subset (m, k) of rows; return the coefficients (m, k) and the RSS (m,)."""
    p, (m, k) = len(Z), subsets.shape
    shared = p * p < m * k * k and p <= 4096  # then all of Z Z' is less work than its blocks
    gram = np.empty((p, p) if shared else (0, 0))
    if shared:
        _upper_gram(Z, np.arange(p), gram)
    U, coef, rss = np.zeros((k, k + 1)), np.empty((m, k)), np.empty(m)
    for s in range(m):
        rows = subsets[s]
        if shared:
            for a in range(k):
                for b in range(a, k):
                    U[a, b] = gram[min(rows[a], rows[b]), max(rows[a], rows[b])]
        else:
            _upper_gram(Z, rows, U)
        for a in range(k):
            U[a, k] = fits[rows[a]]
        rss[s] = max(1 - _solve(U, coef[s]), _EXACT)
    return coef, rss


@reducing_kernel
def _solve(U: Floats, coef: Floats) -> float:
    """Solve the normal equations [G | c] in U by Cholesky; return the sum of squares explained."""
    k, explained = len(U), 0.0
    for a in range(k):
        _eliminate(U, a, a, a, k + 1)
        scale = 1 / math.sqrt(U[a, a]) if U[a, a] > _DEPENDENT else 0.0
        for b in range(np.uint64(a), np.uint64(k + 1)):
            U[a, b] *= scale
        explained += U[a, k] ** 2
    for a in range(k - 1, -1, -1):
        total = U[a, k]
        for b in range(np.uint64(a + 1), np.uint64(k)):
            total -= U[a, b] * coef[b]
        coef[a] = total / U[a, a] if U[a, a] > 0 else 0.0
    return explained
