"""Compare survival between the slices of each feature.

In all kernels, `positions` (m, n) index `slice_of`, which gives each sample's slice. `times` and
`events` have shape (1 or m, n), with ascending times and events first among ties.
"""

import math

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

# Times that lie on the grid must not fall off it by rounding.
GRID_SLACK = 1e-9
# As a share of the grid's length
BANDWIDTH = 0.1


@kernel
def largest_curve_gap(positions: Ints, slice_of: Ints, times: Floats, events: Flags) -> Floats:
    """Return the largest gap between two slices' Kaplan-Meier curves, up to the horizon."""
    m, n = positions.shape
    gaps = np.zeros(m)
    slices, jumps, sizes = np.empty(n, np.uint8), np.empty(n), np.empty(slice_of[-1] + 1, np.int64)
    curves, last_of_ties = np.empty((len(sizes), n)), np.ones(n, np.bool_)
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        horizon = _slice_jumps(positions[row], slice_of, time, event, slices, jumps, sizes)
        count = _slice_curves(slices, jumps, sizes, curves)
        for i in range(n - 1):
            last_of_ties[i] = time[i + 1] != time[i]
        stop = int(np.searchsorted(time, horizon, side="right"))
        gaps[row] = _spread(curves, count, stop, last_of_ties)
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
    slices, jumps, sizes = np.empty(n, np.uint8), np.empty(n), np.empty(slice_of[-1] + 1, np.int64)
    curves, cells, falls = np.empty((len(sizes), n)), np.empty(n), np.empty(n)
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        if row < len(times):
            _falls_over_next_cell(time, pooled[row], step, cells, falls)
        horizon = _slice_jumps(positions[row], slice_of, time, event, slices, jumps, sizes)
        count = _slice_curves(slices, jumps, sizes, curves)
        last_cell = np.floor((horizon - time[0]) / step + GRID_SLACK) if step else horizon
        stop = int(np.searchsorted(cells, last_cell, side="right")) - 1
        for a in range(count):
            for b in range(a):
                gaps[row] = max(gaps[row], _weighted_gap(curves[a], curves[b], falls, stop))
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
    slices, jumps, sizes = np.empty(n, np.uint8), np.empty(n), np.empty(slice_of[-1] + 1, np.int64)
    changes, integrals = np.zeros((len(sizes), 0, 5)), np.empty((len(sizes), 0))
    factors, everywhere = np.empty(len(sizes)), np.ones(0, np.bool_)
    for row in range(m):
        time, event = times[min(row, len(times) - 1)], events[min(row, len(events) - 1)]
        horizon = _slice_jumps(positions[row], slice_of, time, event, slices, jumps, sizes)
        length = horizon - time[0]
        if step and length / step > most_steps:
            gaps[row] = np.nan
            continue
        steps = int(length / step + GRID_SLACK) if step else most_steps
        if steps == 0 or length == 0:
            continue
        if steps >= len(everywhere):
            changes = np.zeros((len(sizes), steps + 1, 5))
            integrals, everywhere = np.empty((len(sizes), steps + 1)), np.ones(steps + 1, np.bool_)
        per_time = 1 / step if step else steps / length
        factors[:] = 0.0
        for i in range(n):
            k, centre = slices[i], (time[i] - time[0]) * per_time
            if centre - steps * BANDWIDTH >= steps:
                break
            if event[i]:
                _add_bump(changes, k, centre, steps, jumps[i] * max(factors[k], 1.0))
            if factors[k] == 0.0:
                inflated = inflate and event[i] and sizes[k] > 1
                factors[k] = sizes[k] / (sizes[k] - 1) if inflated else 1.0
        count = 0
        for k in range(len(sizes)):
            if sizes[k]:
                _integrate(changes, k, steps, integrals, count)
                count += 1
        gaps[row] = _spread(integrals, count, steps, everywhere)
    return gaps


@kernel
def _slice_jumps(
    position: Ints,
    slice_of: Ints,
    time: Floats,
    event: Flags,
    slices: Ints,
    jumps: Floats,
    sizes: Ints,
) -> float:
    """Fill each sample's slice and Kaplan-Meier jump, and the slices' sizes; return the horizon."""
    sizes[:] = 0
    horizon = time[-1]
    for i in range(len(time) - 1, -1, -1):
        slices[i] = k = slice_of[position[i]]
        if sizes[k] == 0:
            horizon = time[i]
        sizes[k] += 1
        jumps[i] = sizes[k]  # the number at risk
    for i in range(len(time)):
        jumps[i] = event[i] / jumps[i]
    surviving = np.ones(len(sizes))
    for i in range(len(time)):
        jumps[i] *= surviving[slices[i]]
        surviving[slices[i]] -= jumps[i]
    return horizon


@kernel
def _slice_curves(slices: Ints, jumps: Floats, sizes: Ints, curves: Floats) -> int:
    """Fill the first rows with the curves of the slices that have samples; return their number."""
    count = 0
    for k in range(len(sizes)):
        if sizes[k]:
            surviving = 1.0
            for i in range(len(slices)):
                surviving -= jumps[i] * (slices[i] == k)
                curves[count, i] = surviving
            count += 1
    return count


@kernel
def _falls_over_next_cell(
    time: Floats, pooled: Floats, step: float, cells: Floats, falls: Floats
) -> None:
    """Give each sample its grid cell, and the last of each cell the fall of S over the next."""
    n = len(time)
    for i in range(n):
        cells[i] = np.ceil((time[i] - time[0]) / step - GRID_SLACK) if step else time[i]
    falls[:] = 0.0
    following = pooled[n - 1]
    for i in range(n - 2, -1, -1):
        if cells[i] != cells[i + 1]:
            falls[i], following = pooled[i] - following, pooled[i]


@reducing_kernel
def _weighted_gap(first: Floats, second: Floats, weights: Floats, stop: int) -> float:
    total = 0.0
    for i in range(stop):
        total += abs(first[i] - second[i]) * weights[i]
    return total


@kernel
def _add_bump(changes: Floats, k: int, centre: float, steps: int, mass: float) -> None:
    """Add a biweight kernel to slice k's density; `centre` is in grid steps.

    The kernel is a quartic on its support, so only its two ends are recorded, as changes to the
    density's coefficients. The variable is in bandwidths from the middle of the grid.
    """
    reach = steps * BANDWIDTH
    first = np.uint64(max(math.ceil(centre - reach), 0))
    stop = np.uint64(min(math.floor(centre + reach) + 1, steps))
    c, height = (centre - steps / 2) / reach, mass * (15 / 16) / reach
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
def _spread(curves: Floats, count: int, stop: int, counted: Flags) -> float:
    """The widest gap among the first `count` curves, at the counted points before `stop`."""
    widest = 0
    for a in range(count):
        for b in range(a):
            for i in range(stop):
                # Numbers that are not negative sort as their bits do, and this maximum uses SIMD.
                gap = np.float64(abs(curves[a, i] - curves[b, i]) * counted[i]).view(np.int64)
                widest = max(widest, gap)  # type: ignore[assignment]
    return np.int64(widest).view(np.float64)
