"""Uno's concordance statistic for censored times, with perturbation resampling."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from statistics import NormalDist
from typing import Any, Literal, get_args

import numpy as np

from surescreen.arrays import Flags, Floats, Ints, is_pandas, require_choice, require_count
from surescreen.censoring.kaplan_meier import kaplan_meier
from surescreen.kernels.pairs import concordance_counts
from surescreen.kernels.sorting import count_below, sort_rows, unsort
from surescreen.outcomes import TimeScale, as_outcome, finite_vector, join_by_id

Ties = Literal["event-first", "simultaneous"]

MAX_PERTURBATIONS = 100_000
CHUNK_VALUES = 32_768


class NoComparablePairs(ValueError):
    """No event comes before another sample's time, so concordance is undefined."""


@dataclass(frozen=True)
class Concordance:
    """Uno's C, its standard error, and a confidence interval; NaN without perturbations."""

    estimate: float
    standard_error: float
    lower: float
    upper: float


def concordance(
    time: Any,
    event: Any,
    risk: Any,
    tau: float | None = None,
    *,
    perturbations: int = 200,
    level: float = 0.95,
    ties: Ties = "event-first",
    time_scale: TimeScale = "original",
    seed: int = 0,
) -> Concordance:
    """Estimate the chance that of two samples the one with the higher risk fails first.

    Parameters
    ----------
    time, event, risk : array-like, shape (n,)
        Observed times, status (0/1, 1/2 or False/True) and predicted risk. pandas input is
        joined by its index. A pair with equal risks counts half.
    tau : float, optional
        Count only the pairs whose earlier time is below `tau`.
    perturbations : int
        How many times to reweight the samples for the standard error; 0 for none. The risks
        are taken as fixed, which is right for a model that was fitted on other samples.
    level : float
        Of the interval, which is normal on the logit scale and so stays within 0 and 1.
    ties : {"event-first", "simultaneous"}
        Whether an event precedes a censoring at the same time, as in R's survival package, or
        the two form no pair.
    time_scale : {"original", "transformed"}
        Negative times are an error unless they are declared to be transformed.
    seed : int
        Fixes the perturbations.

    Returns
    -------
    Concordance
        `estimate`, `standard_error`, and the interval from `lower` to `upper`.

    Raises
    ------
    NoComparablePairs
        A ValueError, if there is no pair to compare.

    References
    ----------
    Uno, Cai, Pencina, D'Agostino and Wei (2011), Statistics in Medicine 30, 1105-1117.

    Examples
    --------
    >>> round(concordance([1, 2, 3, 4, 4], [1, 1, 0, 1, 0], [5, 2, 3, 4, 1], tau=3.5).estimate, 4)
    0.7143
    """
    if not isinstance(perturbations, Integral) or not (
        perturbations == 0 or 2 <= perturbations <= MAX_PERTURBATIONS
    ):
        raise ValueError(
            f"perturbations must be 0, or from 2 to {MAX_PERTURBATIONS:,}, not {perturbations!r}"
        )
    if not (isinstance(level, Real) and 0 < level < 1):
        raise ValueError(f"level must lie between 0 and 1, not {level!r}")
    require_count("seed", seed, 0)
    indexed = next((each for each in (time, event, risk) if is_pandas(each)), None)
    samples = range(len(np.atleast_1d(time))) if indexed is None else indexed.index.tolist()
    outcome = as_outcome(time, event, samples, by_id=True, time_scale=time_scale)
    if outcome.kind != "survival":
        raise ValueError("event is needed: give each time's status")
    risks = finite_vector(join_by_id(risk, samples, "risk"), "risk", samples)
    pairs = Pairs(outcome.values, outcome.event, tau, ties)
    estimate = pairs.estimate(risks)
    if not perturbations:
        return Concordance(estimate, math.nan, math.nan, math.nan)
    error = pairs.standard_error(risks, perturbations, np.random.default_rng(seed))
    if not 1e-12 < estimate < 1 - 1e-12:
        return Concordance(estimate, error, estimate, estimate)
    centre = math.log(estimate / (1 - estimate))
    reach = NormalDist().inv_cdf((1 + level) / 2) * error / (estimate * (1 - estimate))
    lower, upper = ((1 + math.tanh((centre + side) / 2)) / 2 for side in (-reach, reach))
    return Concordance(estimate, error, lower, upper)


class Pairs:
    """The comparable pairs of one set of samples, to judge any risks on."""

    def __init__(
        self, time: Floats, event: Flags, tau: float | None = None, ties: Ties = "event-first"
    ) -> None:
        require_choice("ties", ties, get_args(Ties))
        if tau is not None and (not isinstance(tau, Real) or math.isnan(tau)):
            raise ValueError(f"tau must be a number or None, not {tau!r}")
        self._time, self._event = time, event
        self._order = np.lexsort((~event, time))
        time, event = time[self._order], event[self._order]
        # Half a step later, a censoring follows the events at its time and leaves their G alone.
        steps = np.searchsorted(time, time) + 0.5 * (~event & (ties == "event-first"))
        self._steps, self._censored = steps[np.newaxis], ~event[np.newaxis]
        self._counted = event & (time < (math.inf if tau is None else tau))
        if not self._counted.any() or steps[self._counted][0] == steps[-1]:
            limit = "" if tau is None else f" below tau = {tau}"
            raise NoComparablePairs(f"no event{limit} comes before another sample's time")

    def estimate(self, risk: Floats) -> float:
        """Uno's C for one risk per sample."""
        ranks = _ranks(risk[np.newaxis, self._order])
        return float(self._weighted(ranks, np.ones(ranks.shape))[0])

    def standard_error(
        self,
        risk: Floats,
        perturbations: int,
        rng: np.random.Generator,
        refit: Callable[[Floats], Floats] | None = None,
    ) -> float:
        """The spread of C when pairs and the censoring curve are reweighted by Exp(1) masses.

        If the model was fitted on these samples, `refit` maps masses, shape (m, n), to the risks
        of the reweighted fits, and the change in C that they cause is added.
        """
        n = len(risk)
        ranks, ones = _ranks(risk[np.newaxis, self._order]), np.ones((1, n))
        # Dealing the masses in a fixed order makes the result independent of the row order.
        dealt = np.argsort(np.lexsort((risk, ~self._event, self._time)))
        step = max(CHUNK_VALUES // n, 1)
        values = []
        for start in range(0, perturbations, step):
            masses = rng.standard_exponential((min(step, perturbations - start), n))[:, dealt]
            values.append(self._weighted(ranks, masses.take(self._order, axis=1)))
            if refit:
                values[-1] += self._weighted(_ranks(refit(masses).take(self._order, axis=1)), ones)
        return float(np.concatenate(values).std(ddof=1))

    def _weighted(self, ranks: Ints, masses: Floats) -> Floats:
        uncensored = kaplan_meier(self._steps, self._censored, masses).before
        earlier = np.divide(masses, uncensored**2, out=np.zeros(masses.shape), where=self._counted)
        signed, _, pairs = concordance_counts(ranks, count_below(self._steps), earlier, masses)
        return np.clip((1 - signed / pairs) / 2, 0, 1)


def _ranks(values: Floats) -> Ints:
    ordered, order = sort_rows(np.ascontiguousarray(values))
    return unsort(count_below(ordered), order)
