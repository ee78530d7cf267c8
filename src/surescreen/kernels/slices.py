"""Compare survival between the slices of each feature.

In all kernels, `positions` (m, n) index `slice_of`, which gives each sample's slice. `times` and
`events` have shape (1 or m, n), with ascending times and events first among ties.
"""

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# Times that lie on the grid must not fall off it by rounding.
GRID_SLACK = 1e-9
# As a share of the grid's length
BANDWIDTH = 0.1
# Curves are compared this many points at a time, which stay in the fastest cache.
_STRETCH = 64
# The columns of `_fill_curves`' results, by sample and by slice
_BEFORE, _AFTER = range(2)
_SIZE, _AT_RISK, _LEVEL = range(3)


@kernel
def largest_curve_gap(positions: Ints, slice_of: Ints, times: Floats, events: Flags) -> Floats:
    """Return the largest gap between two slices' Kaplan-Meier curves, up to the horizon."""
    m, n = positions.shape
    gaps = np.zeros(m)
    slices, levels, totals = _new_curves(n, slice_of)
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        horizon = _fill_curves(positions[row], slice_of, time, event, slices, levels, totals)
        # Backwards in time curves only rise, so the top one is a running maximum. The gap can only
        # be widest where the lowest one has just fallen.
        top = widest = 0.0
        for k in range(len(totals)):
            top = max(top, totals[k, _LEVEL] * (totals[k, _SIZE] > 0))
        later, top_after_ties = np.inf, top
        for back in range(n):
            i = np.uint64(n - 1 - back)
            top_after_ties, later = top if time[i] != later else top_after_ties, time[i]
            gap = top_after_ties - levels[i, _AFTER] if later <= horizon else 0.0
            widest = gap if gap > widest else widest
            top = levels[i, _BEFORE] if levels[i, _BEFORE] > top else top
        gaps[row] = widest
    return gaps


@kernel
def largest_mean_gap(
    positions: Ints, slice_of: Ints, times: Floats, events: Flags, pooled: Floats, step: float
) -> Floats:
    """Return the largest, over pairs of slices, of the sum of |S_a - S_b| times the fall of S.

    `pooled` is the curve S of all samples. The sum runs over a grid of this `step`, or over the
    event times if the step is 0.
    """
    m, n = positions.shape
    gaps = np.zeros(m)
    slices, levels, totals = _new_curves(n, slice_of)
    cells, points, falls = np.empty(n), np.empty(n, np.uint64), np.empty(n)
    size, count = len(totals), 0
    current, sums = np.empty(size + 3), np.empty((size, size))
    curves, weights = np.zeros((size + 3, _STRETCH + 8)), np.empty(_STRETCH)
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        if row < len(times):
            count = _falls_over_next_cell(time, pooled[row], step, cells, points, falls)
        horizon = _fill_curves(positions[row], slice_of, time, event, slices, levels, totals)
        last_cell = np.floor((horizon - time[0]) / step + GRID_SLACK) if step else horizon
        stop = count
        while stop and cells[stop - 1] > last_cell:
            stop -= 1
        current[:], sums[:], i = 1.0, 0.0, np.uint64(0)
        for first in range(0, stop, _STRETCH):
            weights[:] = 0.0
            for point in range(min(_STRETCH, stop - first)):
                weights[point] = falls[np.uint64(first + point)]
                while i < points[np.uint64(first + point)]:
                    current[slices[i]] = levels[i, _AFTER]
                    i += np.uint64(1)
                for k in range(0, size, 4):  # a loop of a few single steps is mostly overhead
                    for lane in range(4):
                        curves[np.uint64(k + lane), point] = current[np.uint64(k + lane)]
            _add_weighted_gaps(curves, weights, sums)
        for a in range(size):
            for b in range(a):
                if totals[a, _SIZE] and totals[b, _SIZE]:
                    gaps[row] = max(gaps[row], sums[a, b])
    return gaps


@kernel
def largest_smoothed_gap(
    positions: Ints,
    slice_of: Ints,
    times: Floats,
    events: Flags,
    step: float,
    most_steps: int,
    inflate: bool,
) -> Floats:
    """Return the largest gap between two slices' integrated kernel densities.

    The grid has this `step`, or `most_steps` equal steps to the horizon if the step is 0. With
    `inflate`, a slice of size s that opens with an event has its later jumps times s / (s - 1).
    A feature whose grid would have more than `most_steps` gets NaN.
    """
    m, n = positions.shape
    gaps = np.zeros(m)
    slices, levels, totals = _new_curves(n, slice_of)
    centres, masses, ends = np.empty(n), np.empty(n), np.empty((2, n), np.uint32)
    sizes, factors = totals[:, _SIZE], np.empty(len(totals))
    changes, integrals = np.zeros((len(sizes), 0, 5)), np.empty((len(sizes), 0))
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        horizon = _fill_curves(positions[row], slice_of, time, event, slices, levels, totals)
        length = horizon - time[0]
        if step and length / step > most_steps:
            gaps[row] = np.nan
            continue
        steps = int(length / step + GRID_SLACK) if step else most_steps
        if steps == 0 or not 0.0 < length < np.inf:
            continue
        if steps >= integrals.shape[1]:
            changes = np.zeros((len(sizes), steps + 1, 5))
            integrals = np.empty((len(sizes), steps + 1))
        span = length / step if step else steps
        for i in range(n):
            centres[i] = (time[i] - time[0]) / length * span
            masses[i] = levels[i, _BEFORE] - levels[i, _AFTER]
        factors[:] = 0.0
        for i in range(n if inflate else 0):
            k = slices[i]
            masses[i] *= max(factors[k], 1.0)
            if factors[k] == 0.0:
                factors[k] = sizes[k] / (sizes[k] - 1) if event[i] and sizes[k] > 1 else 1.0
        _add_bumps(changes, slices, event, centres, masses, steps, ends)
        count = 0
        for k in range(len(sizes)):
            if sizes[k]:
                _integrate(changes, k, steps, integrals, count)
                count += 1
        gaps[row] = _spread(integrals, count, steps)
    return gaps


@kernel
def _new_curves(n: int, slice_of: Ints) -> tuple[Ints, Floats, Floats]:
    return np.empty(n, np.uint8), np.empty((n, 2)), np.empty((slice_of[-1] + 1, 3))


@kernel
def _fill_curves(
    position: Ints,
    slice_of: Ints,
    time: Floats,
    event: Flags,
    slices: Ints,
    levels: Floats,
    totals: Floats,
) -> float:
    """Fill each sample's slice and that slice's Kaplan-Meier curve just before and after it.

    `totals` gets each slice's size and last level. Returns the horizon, where the first one ends.
    """
    n, unseen = len(time), 0
    for i in range(n):
        slices[i] = slice_of[position[i]]
    for k in range(len(totals)):
        size = np.uint32(0)
        for i in range(n):
            size = np.uint32(size + (slices[i] == np.uint8(k)))
        totals[k, _SIZE], totals[k, _AT_RISK], totals[k, _LEVEL] = size, size, 1.0
        unseen |= int(size > 0) << k
    for i in range(n):
        k = slices[i]
        at_risk, before = totals[k, _AT_RISK], totals[k, _LEVEL]
        after = before - before * (event[i] / at_risk)
        totals[k, _AT_RISK], totals[k, _LEVEL] = at_risk - 1.0, after
        levels[i, _BEFORE], levels[i, _AFTER] = before, after
    while unseen:
        n -= 1
        unseen &= ~(1 << slices[n])
    return time[n]


@kernel
def _falls_over_next_cell(
    time: Floats, pooled: Floats, step: float, cells: Floats, points: Ints, falls: Floats
) -> int:
    """List the grid cells in which S falls, their first samples and the falls; count them."""
    count, previous, before = 0, 0.0, 1.0
    for i in range(len(time)):
        cell = np.ceil((time[i] - time[0]) / step - GRID_SLACK) if step else time[i]
        if i and cell != previous:
            if count and falls[count - 1] == 0.0:
                count -= 1
            cells[count], points[count], before = cell, i, pooled[i - 1]
            count += 1
        if count:
            falls[count - 1] = before - pooled[i]
        previous = cell
    return count


@reducing_kernel
def _add_weighted_gaps(curves: Floats, weights: Floats, sums: Floats) -> None:
    for a in range(len(sums)):
        for b in range(a):
            total = 0.0
            for i in range(_STRETCH):
                total += abs(curves[a, i] - curves[b, i]) * weights[i]
            sums[a, b] += total


@kernel
def _add_bumps(
    changes: Floats,
    slices: Ints,
    event: Flags,
    centres: Floats,
    masses: Floats,
    steps: int,
    ends: Ints,
) -> None:
    """Add each event's biweight kernel to its slice's density; `centres` are in grid steps.

    The kernel is a quartic on its support, so only its two ends are recorded, as changes to the
    density's coefficients. The variable is in bandwidths from the middle of the grid.
    """
    reach = steps * BANDWIDTH
    per_step = 1.0 / reach
    for i in range(len(centres)):  # apart from the loop below, this one uses SIMD
        ends[0, i] = np.int32(min(max(np.ceil(centres[i] - reach), 0.0), steps))
        ends[1, i] = np.int32(min(np.floor(centres[i] + reach) + 1.0, steps))
    for i in range(len(centres)):
        k, first, stop = slices[i], ends[0, i], ends[1, i]
        if first == steps:
            break
        if event[i]:
            c, height = (centres[i] - steps / 2) * per_step, masses[i] * (15 / 16) * per_step
            rest = 1.0 - c * c
            quartic = (rest * rest, 4.0 * c * rest, 4.0 * c * c - 2.0 * rest, -4.0 * c, 1.0)
            for power in range(5):
                changes[k, first, power] += height * quartic[power]
                changes[k, stop, power] -= height * quartic[power]


@kernel
def _integrate(changes: Floats, k: int, steps: int, integrals: Floats, row: int) -> None:
    """Fill a row of `integrals` with the running sum of slice k's density; clear its changes."""
    c0 = c1 = c2 = c3 = c4 = total = 0.0
    per_step = 1.0 / (steps * BANDWIDTH)
    for point in range(steps + 1):
        c0, c1, c2 = c0 + changes[k, point, 0], c1 + changes[k, point, 1], c2 + changes[k, point, 2]
        c3, c4 = c3 + changes[k, point, 3], c4 + changes[k, point, 4]
        for power in range(5):
            changes[k, point, power] = 0.0
        s = (point - steps / 2) * per_step
        total += c0 + s * (c1 + s * (c2 + s * (c3 + s * c4)))
        integrals[row, point] = total


@kernel
def _spread(curves: Floats, count: int, stop: int) -> float:
    """The widest gap among the first `count` curves, at the points before `stop`."""
    widest = 0
    for a in range(count):
        for b in range(a):
            for i in range(stop):
                # Numbers that are not negative sort as their bits do, and this maximum uses SIMD.
                gap = np.float64(abs(curves[a, i] - curves[b, i])).view(np.int64)
                widest = max(widest, gap)  # type: ignore[assignment]
    return np.int64(widest).view(np.float64)
