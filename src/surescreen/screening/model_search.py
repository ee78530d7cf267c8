"""Search for a small linear model, and remember how close each feature came to the best."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import chdtri

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.stepwise import TIE, grow, normalise, prune
from surescreen.screening.cutoffs import default_size
from surescreen.screening.working_model import Target

# The k-th member pays the chi-square statistic whose tail is LEVEL * k / p.
LEVEL = 0.05
# Steps without a gain before a walk turns back: features that hide each other gain only together.
PATIENCE = 6
MAX_MEMBERS = 64
MAX_SWAP_ROUNDS = 4
MAX_CACHED = 256


class Model(NamedTuple):
    """Positions of a model's rows, and its loss; the empty model's is 1."""

    members: Ints
    loss: float


class Search:
    """Stepwise walks among the models of one target.

    Parameters
    ----------
    rows : shape (m, n)
        Regressors of order 1. They are overwritten.
    target : Target
    p : int
        The number of features, which sets the price of a member.
    helpers : int
        This many of the last rows can help to start a walk, but are never chosen.

    Attributes
    ----------
    least : shape (m,)
        For each row, the least loss of the models seen that hold it.
    """

    def __init__(self, rows: Floats, target: Target, p: int, helpers: int = 0) -> None:
        m, n = rows.shape
        normalise(rows, target.weights)
        self._rows = rows
        # Shrinking the responses, as a unit-information prior does, keeps a perfect fit finite.
        self._cross = target.responses @ rows.T * np.sqrt(n / (n + 1))
        # Samples that were censored early are nearly weightless, and must not count as evidence.
        self.samples = target.weights.sum() ** 2 / (target.weights @ target.weights)
        room = (self.samples * TIE - target.rank + 1) / 4
        # At the default size, some places always remain for the marginal ranking.
        self._limit = int(max(min(room, 0.75 * default_size(n), MAX_MEMBERS), 0))
        counts = np.arange(1, MAX_MEMBERS + helpers + 2)
        freedom = np.maximum(self.samples - counts - (target.rank - 1) / 2, target.rank)
        statistics = chdtri(target.rank, LEVEL * np.minimum(counts / p, 1.0))
        self._prices = np.exp(statistics / freedom)
        self._allowed = np.arange(m) < m - helpers
        slots = min(n, MAX_CACHED)
        self._cache = np.empty((slots, m)), np.append(np.full(slots, -1), 0)
        self.least = np.full(m, np.inf)

    def best(self, starts: Iterable[Ints]) -> Model:
        """Walk from each start, then try to replace each member of the best model found.

        The members come back with the most needed first.
        """
        best = _lowest(self.walk(start) for start in starts)
        for _ in range(MAX_SWAP_ROUNDS):
            members = best.members
            rivals = (self.walk(members[members != each], without=each) for each in members)
            previous, best = best, _lowest([best, self.walk(members), *rivals])
            if best is previous:
                break
        return best

    def walk(self, start: Ints, without: int | None = None) -> Model:
        """Grow `start` until that stops paying, then prune it; return the best model met."""
        allowed = self._allowed
        if without is not None:
            allowed = allowed.copy()
            allowed[without] = False
        members = self._grow(start, allowed, self._limit, self.least).members
        return Model(*prune(self._rows, self._cross, members, self._prices, self.least))

    def after(self, helpers: Ints) -> Ints:
        """The rows that forward steps take once the `helpers` are in the model."""
        unrecorded = self.least.copy()
        members, _ = self._grow(helpers, self._allowed, len(helpers) + self._limit, unrecorded)
        return members[self._allowed[members]]

    def additions(self, members: Ints) -> Floats:
        """The loss of `members` with each row added; infinite for rows that they span."""
        losses = np.full(len(self._rows), np.inf)
        self._grow(members, self._allowed, len(members) + 1, losses)
        return losses

    def loss(self, members: Ints) -> float:
        """The loss of exactly this model."""
        return self._grow(members, self._allowed, len(members), self.least).loss

    def _grow(self, start: Ints, allowed: Flags, limit: int, least: Floats) -> Model:
        rows, cross, prices = self._rows, self._cross, self._prices
        return Model(
            *grow(rows, cross, start, allowed, prices, PATIENCE, limit, least, *self._cache)
        )


def _lowest(models: Iterable[Model]) -> Model:
    """The model of least loss; ties go to the earlier one."""
    models = list(models)
    bar = min(model.loss for model in models) * TIE
    return next(model for model in models if model.loss <= bar)
