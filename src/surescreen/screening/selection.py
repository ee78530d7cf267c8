"""From marginal scores to a result; a joint method or a sufficient procedure reorders the top."""

from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.screening.block import Block
from surescreen.screening.catalog import METHODS, SUFFICIENT
from surescreen.screening.cutoffs import settle_ties
from surescreen.screening.procedure import Procedure
from surescreen.screening.reader import BlockReader
from surescreen.screening.scoring import Scores, join_notes

MARGINAL_PERCENT = 95


class Selector:
    """Ranks features for several procedures, which share what they compute on all features."""

    def __init__(self, reader: BlockReader, scores: Scores, size: int, threads: int | None) -> None:
        self._reader, self._scores, self._threads = reader, scores, threads
        self._columns = np.flatnonzero(scores.usable)
        self._size = min(size, len(self._columns))
        self._block: Block | None = None
        self._conditional: dict[Procedure, Floats] = {}

    def select(self, procedure: Procedure) -> dict[str, Any]:
        """Return the fields of the procedure's result that describe its ranking."""
        marginal = replace(procedure, sufficient=None)
        scores, notes = self._scores.values[marginal].copy(), self._scores.notes[marginal]
        ranking = settle_ties(scores, self._scores.usable)
        extra = {}
        if self._size and (joint := METHODS[procedure.method].joint):
            chosen = resolve_name(joint)(self._all(), scores[self._columns], self._size, procedure)
            ranking = _put_first(self._columns[chosen], ranking)
            # A joint choice has an order, but no statistic that compares all features.
            extra["marginal_scores"], scores = scores, np.zeros(len(scores))
            scores[ranking[: len(self._columns)]] = 1 / np.arange(1, len(self._columns) + 1)
        if self._size and procedure.sufficient:
            stage = replace(procedure, method="")
            conditional = extra["conditional_scores"] = self._conditional_scores(stage).copy()
            first = ranking[: self._size * MARGINAL_PERCENT // 100]
            others = self._scores.usable.copy()
            others[first] = False
            added = settle_ties(conditional, others)[: self._size - len(first)]
            ranking = _put_first(np.concatenate([first, added]), ranking)
            notes = join_notes(notes, self._all().remarks_on(stage, self._columns))
            note = f"added by the {procedure.sufficient} procedure"
            notes = join_notes(notes, dict.fromkeys(added.tolist(), note))
        selected = ranking[: self._size].copy()
        return {"scores": scores, "ranking": ranking, "selected": selected, "notes": notes, **extra}

    def _all(self) -> Block:
        self._block = self._block or self._reader.read(self._columns)
        return self._block

    def _conditional_scores(self, stage: Procedure) -> Floats:
        if stage not in self._conditional:
            function = resolve_name(SUFFICIENT[stage.sufficient or ""])
            self._conditional[stage] = scores = np.zeros(len(self._scores.usable))
            scores[self._columns] = function(self._all(), stage, self._threads)
        return self._conditional[stage]


def _put_first(chosen: Ints, ranking: Ints) -> Ints:
    return np.concatenate([chosen, ranking[~np.isin(ranking, chosen, kind="table")]])
