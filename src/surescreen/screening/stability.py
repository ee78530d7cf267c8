"""Half subsamples, for the frequency with which each feature is selected.

References
----------
Meinshausen and Buhlmann (2010), Stability selection, J. R. Stat. Soc. B 72, 417-473.
"""

from collections.abc import Iterator

import numpy as np

from surescreen.arrays import Ints
from surescreen.outcomes import MIN_EVENTS, MIN_SAMPLES, Outcome


def require_halves(outcome: Outcome) -> None:
    """Refuse an outcome whose halves could not be screened."""
    n, events = len(outcome.event), int(outcome.event.sum())
    if n < 2 * MIN_SAMPLES or events < 2 * MIN_EVENTS:
        raise ValueError(
            f"stability= screens half of the samples, so it needs at least {2 * MIN_SAMPLES} "
            f"samples and {2 * MIN_EVENTS} events (or uncensored samples), not {n} and {events}"
        )


def half_samples(outcome: Outcome, count: int, seed: int) -> Iterator[Ints]:
    """Yield the rows of `count` halves, each with its share of every class or of the events."""
    # The stream of number 0 is the one that no permutation uses.
    rng, rows = np.random.default_rng([seed, 0]), outcome.order()
    strata = (outcome.values if outcome.kind == "classes" else outcome.event)[rows]
    for number in range(count):
        # The second of a pair is the rest of the first, so all samples count equally often.
        if number % 2 == 0:
            shuffled = rows[np.lexsort((rng.random(len(rows)), strata))]
        yield np.sort(shuffled[number % 2 :: 2])
