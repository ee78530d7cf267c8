"""Sums over all pairs of samples in O(n log n): distance correlation and concordance.

Both rest on a *sign tree*, which holds weights at integer keys and answers
sum_i weight_i * sign(key - key_i). It does a Fenwick tree's job with 16 children to a node, so
that 256 samples take two levels, and an insertion is one branch-free SIMD addition per level.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from surescreen.arrays import Floats, Ints
from surescreen.kernels.compile import kernel, prefetch, reducing_kernel

_BITS = np.uint64(4)
_WIDTH = 16
_LAST = np.uint64(_WIDTH - 1)
_WORD_BITS = np.uint64(6)
_LAST_BIT = np.uint64(63)
# With more samples, the trees outgrow a core's cache, and are fetched this many samples ahead.
_CACHED_SAMPLES, _AHEAD = 20_000, 12


@intrinsic
def _add_signs(_context: Any, tree: Any, start: Any, key: Any, weight: Any) -> Any:
    """tree[start + k] += weight * sign(k - key) in the key's node; numba would not use SIMD."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        tree, start, key, weight = arguments
        child = builder.and_(key, key.type(_WIDTH - 1))
        node = builder.add(start, builder.sub(key, child))
        doubles = ir.VectorType(ir.DoubleType(), _WIDTH)
        lane = ir.IntType(32)

        def splat(value: Any) -> Any:
            empty = ir.Constant(ir.VectorType(value.type, _WIDTH), None)
            first = builder.insert_element(empty, value, lane(0))
            return builder.shuffle_vector(first, empty, ir.VectorType(lane, _WIDTH)(None))

        children, chosen = ir.VectorType(child.type, _WIDTH)(list(range(_WIDTH))), splat(child)
        above = builder.select(
            builder.icmp_signed(">", children, chosen), splat(weight), doubles(None)
        )
        signed = builder.select(
            builder.icmp_signed("<", children, chosen), splat(builder.fneg(weight)), above
        )
        data = context.make_array(signature.args[0])(context, builder, tree).data
        address = builder.bitcast(builder.gep(data, [node]), doubles.as_pointer())
        builder.store(builder.fadd(builder.load(address, align=8), signed), address, align=8)

    return types.void(tree, types.uint64, types.uint64, types.float64), generate


@intrinsic
def _count_bits(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@kernel
def _new_tree(keys: int) -> tuple[Floats, np.uint64]:
    """Return an empty tree, leaves first, and its last key."""
    start, last = np.uint64(0), np.uint64(keys - 1)
    while last:
        start, _, last = _climb(start, last, last)
    size = int(np.int64(start))
    spare = np.zeros(size + 8)
    skip = (64 - np.int64(spare.ctypes.data) % 64) % 64 // 8  # nodes start on cache lines
    return spare[skip : skip + size], np.uint64(keys - 1)


@kernel
def _climb(start: np.uint64, key: np.uint64, last: np.uint64) -> tuple[np.uint64, ...]:
    """Go up a level: return where it starts, the key there, and its last key, 0 past the root."""
    return start + (last | _LAST) + np.uint64(1), key >> _BITS, last >> _BITS


@kernel
def _insert(tree: Floats, last: np.uint64, key: np.uint64, weight: float) -> None:
    start = np.uint64(0)
    while last:
        _add_signs(tree, start, key, weight)  # type: ignore[call-arg]
        start, key, last = _climb(start, key, last)


@kernel
def _signed_weight(tree: Floats, last: np.uint64, key: np.uint64) -> float:
    start, total = np.uint64(0), 0.0
    while last:
        total += tree[start + key]
        start, key, last = _climb(start, key, last)
    return total


@kernel
def distance_correlation(ordered: Floats, order: Ints, outcome: Floats, weights: Floats) -> Floats:
    """Return the squared distance correlation of each feature with the outcome.

    Weights apply only to the samples whose outcome enters a term, as in the censored
    estimator of Yang, Yuan and Yin; with weights of 1 this is the plain V-statistic.

    Parameters
    ----------
    ordered, order : shape (m, n)
        Each feature sorted, and the sample that each value belongs to.
    outcome, weights : shape (1 or m, n)
        By sample. The outcome is ascending, so a sample's position is its key in the tree.
    """
    m, n = ordered.shape
    scores = np.empty(m)
    x, y, x_sums, y_sums, ones = np.empty(n), np.empty(n), np.empty(n), np.empty(n), np.ones(n)
    counts, last = _new_tree(n)
    totals, _ = _new_tree(n)
    y_total = y_variance = 0.0
    for row in range(m):
        w = weights[min(row, len(weights) - 1)]
        if row < max(len(outcome), len(weights)):
            _rescale(outcome[min(row, len(outcome) - 1)], y)
            y_total, y_variance = _distance_moments(y, w, y_sums)
        _rescale(ordered[row], x)
        x_total, x_variance = _distance_moments(x, ones, x_sums)
        counts[:] = 0.0
        totals[:] = 0.0
        products = crossed = 0.0
        for i in range(n):
            if n > _CACHED_SAMPLES and i + _AHEAD < n:
                soon = np.int64(order[row, i + _AHEAD])
                for tree in (counts.ctypes.data, totals.ctypes.data):
                    prefetch(np.int64(tree) + 8 * soon)  # type: ignore[call-arg]
                    prefetch(np.int64(tree) + 8 * (soon ^ 8))
                for vector in (w.ctypes.data, y.ctypes.data, y_sums.ctypes.data):
                    prefetch(np.int64(vector) + 8 * soon)  # type: ignore[call-arg]
            sample = np.uint64(order[row, i])
            weight, value = w[sample], y[sample]
            if weight == 0.0:
                continue
            # The weighted distance in y to the samples with a smaller x
            start, key, top, earlier = np.uint64(0), sample, last, 0.0
            while top:  # one climb for both trees saves a quarter of the time
                earlier += value * counts[start + key] - totals[start + key]
                _add_signs(counts, start, key, weight)  # type: ignore[call-arg]
                _add_signs(totals, start, key, weight * value)
                start, key, top = _climb(start, key, top)
            products += weight * x[i] * (2.0 * earlier - y_sums[sample])
            crossed += weight * x_sums[i] * y_sums[sample]
        covariance = (2.0 * products + x_total * y_total / n / n - 2.0 * crossed / n) / n / n
        variances = x_variance * y_variance
        scores[row] = covariance / math.sqrt(variances) if variances > 0.0 else 0.0
    return scores


@kernel
def _rescale(ordered: Floats, out: Floats) -> None:
    """Centre at the median and scale to about 1: offsets would cancel, extremes overflow."""
    n = len(ordered)
    largest = max(abs(ordered[0]), abs(ordered[n - 1]), 1e-300)
    scale = math.ldexp(1.0, -math.frexp(largest)[1])
    centre = ordered[n // 2] * scale
    for i in range(n):
        out[i] = ordered[i] * scale - centre


@kernel
def _distance_moments(x: Floats, w: Floats, sums: Floats) -> tuple[float, float]:
    """Fill sums_i = sum_j w_j |x_i - x_j| for ascending x.

    Returns sum_i w_i sums_i, and the squared distance variance under masses w / sum(w).
    """
    mass, first, second = _power_sums(x, w)
    signed_mass, signed_total = -mass, -first
    for i in range(len(x)):
        sums[i] = x[i] * signed_mass - signed_total
        signed_mass += 2.0 * w[i]
        signed_total += 2.0 * w[i] * x[i]
    _, total, squares = _power_sums(sums, w)
    mean_square = 2.0 * (second / mass - (first / mass) ** 2)
    variance = mean_square + (total / mass**2) ** 2 - 2.0 * squares / mass**3
    # Weights can leave a single value, whose variance is then nothing but rounding.
    return total, variance if variance > 1e-14 * second / mass else 0.0


@reducing_kernel
def _power_sums(x: Floats, w: Floats) -> tuple[float, float, float]:
    mass = first = second = 0.0
    for i in range(len(x)):
        mass += w[i]
        first += w[i] * x[i]
        second += w[i] * x[i] * x[i]
    return mass, first, second


@kernel
def concordance_counts(
    ranks: Ints, outcome_ranks: Ints, earlier_weights: Floats, later_weights: Floats
) -> Floats:
    """Weigh the pairs of samples that differ in outcome by how a feature orders them.

    A pair weighs the product of its two members' weights.

    Parameters
    ----------
    ranks, outcome_ranks : shape (1 or m, n)
        For each sample, the number with a strictly smaller value. The outcome is ascending.
    earlier_weights, later_weights : shape (1 or m, n)
        A sample's weight as the member with the smaller outcome, and with the larger.

    Returns
    -------
    shape (3, m)
        Concordant minus discordant pairs; pairs tied in the feature; all pairs.
    """
    n = ranks.shape[1]
    m = max(len(ranks), len(earlier_weights))
    counts = np.empty((3, m))
    tree, last = _new_tree(n)
    at_rank = np.empty(n)
    for row in range(m):
        rank = ranks[min(row, len(ranks) - 1)]
        below = outcome_ranks[min(row, len(outcome_ranks) - 1)]
        earlier = earlier_weights[min(row, len(earlier_weights) - 1)]
        later = later_weights[min(row, len(later_weights) - 1)]
        tree[:] = 0.0
        at_rank[:] = 0.0
        signed = tied = pairs = mass = 0.0
        inserted = np.uint64(0)
        for i in range(n):
            while inserted < below[i]:
                key, weight = np.uint64(rank[inserted]), earlier[inserted]
                _insert(tree, last, key, weight)
                at_rank[key] += weight
                mass += weight
                inserted += np.uint64(1)
            key = np.uint64(rank[i])
            signed += later[i] * _signed_weight(tree, last, key)
            tied += later[i] * at_rank[key]
            pairs += later[i] * mass
        counts[0, row], counts[1, row], counts[2, row] = signed, tied, pairs
    return counts


@kernel
def kendall_tau(ordered: Floats, order: Ints, outcome: Floats) -> Floats:
    """Return Kendall's tau-b of each feature with the outcome.

    Without weights a sample is one bit, so the tree only counts whole words of 64 samples. That
    takes half the time of `concordance_counts`.

    Parameters
    ----------
    ordered, order : shape (m, n)
        Each feature sorted, and the sample that each value belongs to.
    outcome : shape (1 or m, n)
        By sample, ascending.
    """
    m, n = ordered.shape
    taus, ends, mended = np.empty(m), np.empty(n, np.uint32), np.empty(n, order.dtype)
    words = np.empty(n // 64 + 1, np.uint64)
    tree, last = _new_tree(len(words))
    pairs, tied_y = n * (n - 1) // 2, 0
    for row in range(m):
        if row < len(outcome):
            tied_y, end = 0, n
            for i in range(n - 1, -1, -1):
                end = i + 1 if i + 1 < n and outcome[row, i] != outcome[row, i + 1] else end
                ends[i] = end  # the first sample with a larger outcome
                tied_y += end - i - 1
        samples, tied_x, tied_both = _order_ties(ordered[row], order[row], ends, mended)
        words[:] = 0
        tree[:] = 0.0
        signed, rest = 0.0, 0
        for i in range(n):
            sample = np.uint64(samples[i])
            larger = np.uint64(ends[sample])
            word = words[larger >> _WORD_BITS]
            signed += _signed_weight(tree, last, larger >> _WORD_BITS)
            rest += 2 * _count_bits(word >> (larger & _LAST_BIT)) - _count_bits(word)  # type: ignore[call-arg]
            words[sample >> _WORD_BITS] |= np.uint64(1) << (sample & _LAST_BIT)
            _insert(tree, last, sample >> _WORD_BITS, 1.0)
        twice_discordant = pairs - signed + rest
        difference = pairs - tied_x - tied_y + tied_both - twice_discordant
        taus[row] = difference / math.sqrt(max(float(pairs - tied_x) * (pairs - tied_y), 1.0))
    return taus


@kernel
def _order_ties(x: Floats, samples: Ints, ends: Ints, mended: Ints) -> tuple[Ints, int, int]:
    """Put samples that tie in x in ascending order, so that no such pair looks discordant.

    Also returns how many pairs tie in x, and how many in the outcome too.
    """
    n, ties, descents = len(x), 0, 0
    for i in range(n - 1):
        ties += x[i + 1] == x[i]
        descents += (x[i + 1] == x[i]) & (samples[i + 1] < samples[i])
    if ties == 0:
        return samples, 0, 0
    if descents:
        group, free, first = np.empty(n, np.uint32), np.arange(n), 0
        for i in range(n):
            first = i if x[i] != x[first] else first
            group[samples[i]] = first
        for sample in range(n):
            mended[free[group[sample]]] = sample
            free[group[sample]] += 1
        samples = mended
    run = run_both = tied = tied_both = 0
    for i in range(n - 1):
        same = x[i + 1] == x[i]
        run = (run + 1) * same
        run_both = (run_both + 1) * (same & (samples[i + 1] < ends[samples[i]]))
        tied += run
        tied_both += run_both
    return samples, tied, tied_both
