"""Product-limit curves."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.compile import kernel


@kernel
def product_limit(times: Floats, failures: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """Return a weighted Kaplan-Meier curve just before, and at, each sample's time.

    Parameters
    ----------
    times, failures : shape (1 or m, n)
        Ascending times, and 1 where the sample fails at its time, else 0.
    masses : shape (1 or m, n)
        Each sample's weight. The risk set at a time is everyone with that time or a later one.
    """
    m, n = max(len(times), len(masses)), times.shape[1]
    before, at, at_risk = np.empty((m, n)), np.empty((m, n)), np.empty(n)
    for row in range(m):
        time, fails = times[min(row, len(times) - 1)], failures[min(row, len(failures) - 1)]
        mass = masses[min(row, len(masses) - 1)]
        remaining = 0.0
        for i in range(n - 1, -1, -1):
            remaining += mass[i]
            at_risk[i] = remaining
        curve, start = 1.0, 0
        while start < n:
            stop, failed = start, 0.0
            while stop < n and time[stop] == time[start]:
                failed += fails[stop] * mass[stop]
                stop += 1
            after = curve * max(1.0 - failed / at_risk[start], 0.0) if failed > 0 else curve
            for i in range(start, stop):
                before[row, i], at[row, i] = curve, after
            curve, start = after, stop
    return before, at
