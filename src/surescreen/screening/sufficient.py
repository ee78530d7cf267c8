"""The scores by which the sufficient procedures find features that marginal ones miss.

References
----------
Yang, Yuan and Yin, supplement, sections A.1 and A.3.
"""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.joint import STRIDE, add_squared_distances, correlation_with_the_rest
from surescreen.kernels.moments import standardise
from surescreen.screening.block import Block, shared
from surescreen.screening.procedure import Procedure
from surescreen.screening.threads import run_in_threads
from surescreen.screening.weights import censoring_weights

FEATURES_PER_TASK = 64
SAMPLES_PER_TASK = 8


def one_stage(block: Block, procedure: Procedure, threads: int | None) -> Floats:
    """u*: each feature against the time and all other features together."""
    values, time, largest, rest = _among_events(block, procedure.published, threads)
    n, events = values.shape[1], len(largest)
    rest = rest.copy()
    rest[:, :events] += np.subtract.outer(time, time) ** 2
    weights = censoring_weights(block, procedure, before=True)[:, block.event[0]] / n
    return _correlate(values, weights, block.ones / n, largest, rest, threads)


def two_stage(block: Block, procedure: Procedure, threads: int | None) -> Floats:
    """u**: each feature against all others, within the early and the late half of the times."""
    values, _, largest, rest = _among_events(block, procedure.published, threads)
    weights = censoring_weights(block, procedure, before=True)[:, block.event[0]]
    times = block.outcome[0]
    lower_median = times[(len(times) - 1) // 2]
    early = int((times[block.event[0]] <= lower_median).sum())
    total = np.zeros(len(values))
    for start, stop in ((0, early), (early, len(largest))):
        if stop - start >= 2:
            masses = weights[:, start:stop] / weights[:, start:stop].sum(axis=1, keepdims=True)
            pairs = np.s_[start:stop, start : stop + STRIDE]
            total += _correlate(
                values[:, start:stop], masses, masses, largest[pairs], rest[pairs], threads
            )
    return total / 2


@shared
def _among_events(
    block: Block, published: bool, threads: int | None
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the features with the events first, the events' times, and their distances."""
    if published:
        # One power of two for everything changes no score, and keeps the squares finite.
        exponent = np.frexp(max(np.abs(block.values).max(), np.abs(block.outcome).max()))[1]
        values, time = np.ldexp(block.values, -exponent), np.ldexp(block.outcome, -exponent)
    else:
        values, time = _unit_variance(block.values), _unit_variance(block.outcome)
    event = block.event[0]
    count = int(event.sum())
    order: Ints = np.argsort(~event, kind="stable")
    values = values.take(order, axis=1)
    padded = np.zeros((len(values), count + STRIDE))
    padded[:, :count] = values[:, :count]
    largest, rest = np.zeros((2, count, count + STRIDE))

    def add_features(first_sample: int) -> None:
        add_squared_distances(padded, largest, rest, first_sample, SAMPLES_PER_TASK)

    run_in_threads(add_features, range(0, count, SAMPLES_PER_TASK), threads)
    return values, time[0, event], largest, rest


def _unit_variance(values: Floats) -> Floats:
    """Centre at a typical value. An outlier drags the mean, which would round small gaps away."""
    halves = values / 2
    centred = halves - np.median(halves[:, :3], axis=1, keepdims=True)
    centred /= np.ptp(halves, axis=1, keepdims=True)
    return centred * np.ptp(standardise(values), axis=1, keepdims=True)


def _correlate(
    values: Floats,
    weights: Floats,
    masses: Floats,
    largest: Floats,
    rest: Floats,
    threads: int | None,
) -> Floats:
    scores = np.empty(len(values))
    largest, rest = np.ascontiguousarray(largest), np.ascontiguousarray(rest)

    def score_from(start: int) -> None:
        rows = slice(start, start + FEATURES_PER_TASK)
        x, w, v = (
            np.ascontiguousarray(array[rows] if len(array) == len(values) else array)
            for array in (values, weights, masses)
        )
        scores[rows] = correlation_with_the_rest(x, w, v, largest, rest)

    run_in_threads(score_from, range(0, len(values), FEATURES_PER_TASK), threads)
    return scores
