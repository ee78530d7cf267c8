"""Weighted median regression on a cubic, solved exactly by exchanging points.

Some best cubic passes through four of the points, its nodes. A step of this simplex method frees
one node and moves the curve to the best place on that line, where it meets another point. Curves
are kept in Lagrange's form, which needs only differences of x and so survives heavy tails.
"""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

Four = tuple[float, float, float, float]

# A slope of the loss below this share of its terms is flat.
FLAT = 1e-10
# A residual below this share of its terms is zero.
ROUNDING = 1e-14
# Such a point takes the residual of a jitter this small, so that no vertex is degenerate.
INFINITESIMAL = 1e-200
# Values are merged far below this share of the largest, lest products of their gaps underflow.
RESOLUTION = 2.0**-150
# A fit takes about ten steps. Only a quantity at the very edge of a tolerance can make it cycle,
# so the tolerances widen after each round.
STEPS_PER_ROUND = 50
ROUNDS = 8


@kernel
def median_cubics(values: Floats, times: Floats, weights: Floats) -> Floats:
    """For each row x, return f(x) for the cubic f that minimises sum(weights * abs(times - f(x))).

    `times` ascend; they and `weights` have one row or one for each row of `values`, and some
    weight is positive. With k < 4 distinct values of positive weight, the degree is k - 1.

    Of several minimisers, those with the largest sum(weights * f(x)) are kept: the limit as the
    quantile level falls to 1/2. If several remain, f is midway between the two with the largest
    and the smallest coefficient of x^3, which a change of sign only swaps.
    """
    m, n = values.shape
    fitted = np.zeros((m, n))
    scaled, work = np.empty(n), np.empty((5, n))
    all_x, all_t, all_w, kept = np.empty(n), np.empty(n), np.empty(n), np.empty(n, np.uint32)
    jitter, nodes = np.sin(np.arange(1.0, n + 1) ** 2), np.empty(5, np.int64)
    size = middle = 0
    for row in range(m):
        if row < max(len(times), len(weights)):
            time, weight = times[min(row, len(times) - 1)], weights[min(row, len(weights) - 1)]
            size = _drop_weightless(time, weight, all_t, all_w, kept)
            middle = _upper_median(all_w[:size])
        x, t, w = all_x[:size], all_t[:size], all_w[:size]
        _rescale(values[row], kept, scaled, x)
        count = _distinct_near(x, middle, nodes)
        if count <= 4:
            _move_to_medians(x, w, nodes[:count], work[0, :size])
        elif _exchange(x, t, w, jitter, nodes, 1.0, work):
            _add_curve(x, t, nodes[:4], scaled, fitted[row], work[0])
            _exchange(x, t, w, jitter, nodes, -1.0, work)
            _add_curve(x, t, nodes[:4], scaled, fitted[row], work[0])
            fitted[row] *= 0.5
            continue
        _add_curve(x, t, nodes[: min(count, 4)], scaled, fitted[row], work[0])
    return fitted


@kernel
def _drop_weightless(times: Floats, weights: Floats, t: Floats, w: Floats, kept: Ints) -> int:
    size = 0
    for i in range(len(times)):
        t[size], w[size], kept[size] = times[i], weights[i], i
        size += weights[i] > 0
    return size


@kernel
def _rescale(values: Floats, kept: Ints, scaled: Floats, x: Floats) -> None:
    """Scale by a power of two, which is exact, and copy the kept samples to `x`."""
    largest = 1 << 52
    for i in range(len(x)):
        largest = max(largest, np.float64(values[kept[i]]).view(np.int64) & 0x7FF0000000000000)  # type: ignore[assignment]
    scale = 1.0 / np.int64(largest).view(np.float64)
    for i in range(len(values)):
        scaled[i] = (values[i] * scale + RESOLUTION) - RESOLUTION
    for i in range(len(x)):
        x[i] = scaled[kept[i]]


@kernel
def _upper_median(w: Floats) -> int:
    """Return the first position at which the running weight exceeds half of the total."""
    remaining = w.sum() * (1 + FLAT) / 2
    for i in range(len(w)):
        remaining -= w[i]
        if remaining < 0:
            return i
    return len(w) - 1


@kernel
def _distinct_near(x: Floats, middle: int, nodes: Ints) -> int:
    """Find up to five distinct values, outwards from the median time: a nearly level start."""
    count = 0
    for turn in range(2 * max(middle + 1, len(x) - middle)):
        i = middle + turn // 2 if turn % 2 == 0 else middle - 1 - turn // 2
        if not 0 <= i < len(x):
            continue
        repeats = 0
        for k in range(count):
            repeats += x[nodes[k]] == x[i]
        if not repeats:
            nodes[count] = i
            count += 1
            if count == 5:
                break
    return count


@kernel
def _move_to_medians(x: Floats, w: Floats, nodes: Ints, group: Floats) -> None:
    """With no more distinct values than coefficients, fit each value's median time."""
    for k in range(len(nodes)):
        value = x[nodes[k]]
        for i in range(len(x)):
            group[i] = w[i] * (x[i] == value)
        nodes[k] = _upper_median(group)


@kernel
def _exchange(
    x: Floats, t: Floats, w: Floats, jitter: Floats, nodes: Ints, lean: float, work: Floats
) -> bool:
    """Move `nodes` to the best cubic; return whether `lean`, the sign of x^3 favoured, mattered."""
    residuals, steps, masses, queue, moved = work[0], work[1], work[2], work[3], work[4]
    for step in range(ROUNDS * STEPS_PER_ROUND):
        widening = 1 << 2 * (step // STEPS_PER_ROUND)
        at = _pick(x, nodes)
        scales = _scales(at)
        _residuals(x, t, jitter, nodes, at, scales, ROUNDING * widening, residuals)
        pulls, sizes = _pulls(x, w, residuals, at, scales)
        freed, steepest, needed, leaned = -1, 0.0, 0.0, False
        for k in range(4):
            descent, margin = abs(pulls[k]) - w[nodes[k]], FLAT * widening * sizes[k]
            gain = descent - margin
            if abs(descent) <= margin:
                _cardinal(x, at, scales, k, np.sign(pulls[k]), moved)
                rise = _dot(w, moved)
                level = abs(rise) <= margin
                leaned |= level
                if (lean * pulls[k] * scales[k] if level else rise) > 0:
                    gain = descent + margin
            if gain > steepest * sizes[k]:
                freed, steepest, needed = k, gain / sizes[k], gain / 2
        if freed < 0:
            return leaned
        _cardinal(x, at, scales, freed, np.sign(pulls[freed]), moved)
        nodes[freed] = _line_search(w, residuals, moved, needed, steps, masses, queue)
    return False


@kernel
def _pick(values: Floats, nodes: Ints) -> Four:
    return values[nodes[0]], values[nodes[1]], values[nodes[2]], values[nodes[3]]


@kernel
def _scales(at: Four) -> Four:
    """Return the leading coefficients of the cardinal cubics: each is 1 at a node, 0 at others."""
    a, b, c, d = at
    return (
        1 / ((a - b) * (a - c) * (a - d)),
        1 / ((b - a) * (b - c) * (b - d)),
        1 / ((c - a) * (c - b) * (c - d)),
        1 / ((d - a) * (d - b) * (d - c)),
    )


@kernel
def _products(x: float, at: Four, factors: Four) -> Four:
    """Return, for each node, its factor times the gaps between x and the other three."""
    a, b, c, d = x - at[0], x - at[1], x - at[2], x - at[3]
    ab, cd = a * b, c * d
    return factors[0] * b * cd, factors[1] * a * cd, factors[2] * d * ab, factors[3] * c * ab


@kernel
def _cardinal(x: Floats, at: Four, scales: Four, k: int, sign: float, moved: Floats) -> None:
    """Compute how far the curve moves at each point when node k moves by `sign`."""
    a, b, c, scale = at[(k + 1) & 3], at[(k + 2) & 3], at[(k + 3) & 3], sign * scales[k]
    for i in range(len(x)):
        moved[i] = (x[i] - a) * (x[i] - b) * (x[i] - c) * scale


@kernel
def _residuals(
    x: Floats,
    t: Floats,
    jitter: Floats,
    nodes: Ints,
    at: Four,
    scales: Four,
    rounding: float,
    residuals: Floats,
) -> None:
    """Compute the residuals, which are 0 at the nodes alone."""
    # Measured from the most crowded node, equal times cancel before they are magnified.
    crowded = 0
    for k in range(1, 4):
        crowded = k if abs(scales[k]) > abs(scales[crowded]) else crowded
    origin = t[nodes[crowded]]
    t0, t1, t2, t3 = _pick(t, nodes)
    t0, t1, t2, t3 = t0 - origin, t1 - origin, t2 - origin, t3 - origin
    j0, j1, j2, j3 = _pick(jitter, nodes)
    for i in range(len(x)):
        a, b, c, d = _products(x[i], at, scales)
        residual = (t[i] - origin) - (a * t0 + b * t1 + c * t2 + d * t3)
        noise = rounding * (abs(a * t0) + abs(b * t1) + abs(c * t2) + abs(d * t3))
        jittered = INFINITESIMAL * (jitter[i] - (a * j0 + b * j1 + c * j2 + d * j3))
        residuals[i] = residual if abs(residual) > noise else jittered
    for k in range(4):
        residuals[nodes[k]] = 0.0


@reducing_kernel
def _pulls(x: Floats, w: Floats, residuals: Floats, at: Four, scales: Four) -> tuple[Four, Four]:
    """Return how hard the other points pull each node up, and the total size of the terms."""
    p0 = p1 = p2 = p3 = s0 = s1 = s2 = s3 = 0.0
    for i in range(len(x)):
        a, b, c, d = _products(x[i], at, scales)
        weight, residual = w[i], residuals[i]
        pull = (weight if residual > 0 else 0.0) - (weight if residual < 0 else 0.0)
        p0, p1, p2, p3 = p0 + pull * a, p1 + pull * b, p2 + pull * c, p3 + pull * d
        s0, s1 = s0 + weight * abs(a), s1 + weight * abs(b)
        s2, s3 = s2 + weight * abs(c), s3 + weight * abs(d)
    return (p0, p1, p2, p3), (s0, s1, s2, s3)


@kernel
def _line_search(
    w: Floats,
    residuals: Floats,
    moved: Floats,
    needed: float,
    steps: Floats,
    masses: Floats,
    queue: Floats,
) -> int:
    """Return the point at which the curve has passed the `needed` mass and the loss turns up."""
    for i in range(len(w)):
        steps[i] = residuals[i] / moved[i]
    size = np.uint64(0)
    for i in range(len(w)):
        queue[size], masses[size] = steps[i], w[i] * abs(moved[i])
        size += np.uint64((steps[i] > 0) & (steps[i] < np.inf))
    step = _weighted_select(queue, masses, int(size), needed)
    found = 0
    for i in range(len(w)):
        found = max(found, i if steps[i] == step else 0)
    return found


@reducing_kernel
def _weighted_select(keys: Floats, masses: Floats, size: int, needed: float) -> float:
    """Return the smallest key at which the running mass reaches `needed`; spoils the arrays."""
    pivot = 0.0
    while size:
        a, b, c = keys[size // 4], keys[size // 2], keys[3 * size // 4]
        # The step is usually short, so the smallest of three discards more than their median.
        pivot = min(a, b, c)
        below = equal = 0.0
        for i in range(size):
            key, mass = keys[i], masses[i]
            below += mass if key < pivot else 0.0
            equal += mass if key == pivot else 0.0
        side = -1.0
        if below < needed:
            side, needed = 1.0, needed - (below + equal)
            if needed <= 0:
                break
        kept = np.uint64(0)
        for i in range(size):
            key = keys[i]
            keys[kept], masses[kept] = key, masses[i]
            kept += np.uint64(side * (key - pivot) > 0)
        size = int(kept)
    return pivot


@kernel
def _add_curve(
    x: Floats, t: Floats, nodes: Ints, scaled: Floats, fitted: Floats, term: Floats
) -> None:
    """Add to `fitted` the polynomial through the nodes, evaluated at `scaled`."""
    origin, closest = t[nodes[0]], np.inf
    for k in nodes:
        gaps = abs(_gaps(x, nodes, k))
        if gaps < closest:
            origin, closest = t[k], gaps
    for k in nodes:
        if t[k] == origin:
            continue
        term[:] = (t[k] - origin) / _gaps(x, nodes, k)
        for other in nodes:
            if other != k:
                root = x[other]
                for i in range(len(scaled)):
                    term[i] *= scaled[i] - root
        for i in range(len(scaled)):
            fitted[i] += term[i]
    for i in range(len(scaled)):
        fitted[i] += origin


@kernel
def _gaps(x: Floats, nodes: Ints, k: int) -> float:
    product = 1.0
    for other in nodes:
        product *= x[k] - x[other] if other != k else 1.0
    return product


@reducing_kernel
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
