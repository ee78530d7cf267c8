"""Rank features by the library's methods and by users' own, behind one call."""

from dataclasses import replace
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.outcomes import Kind
from surescreen.screening.api import screen_many
from surescreen.screening.cutoffs import default_size
from surescreen.screening.procedure import Procedure
from surescreen.screening.result import ScreenResult
from surescreen.study.attempts import Methods
from surescreen.study.own import OwnMethod


def screen_all(
    methods: Methods,
    X: Floats,
    y: Floats,
    event: Flags | None,
    kind: Kind,
    size: int | None,
    seed: int,
    by_lot: bool = False,
) -> dict[str, ScreenResult]:
    """Screen by each method, given as the fields of a Procedure or an OwnMethod.

    Active columns tend to come first, so a tie should not go to the earlier one. Ties go by lot
    for users' methods, and with `by_lot` for the library's too.
    """
    p = X.shape[1]
    lot = np.random.default_rng([seed, 1]).permutation(p)
    procedures = {k: Procedure(**fields) for k, fields in methods.items() if "method" in fields}
    outcome: Any = "auto" if kind == "survival" else kind
    options: dict[str, Any] = {"outcome": outcome, "time_scale": "transformed", "threads": 1}
    results = {}
    if procedures and by_lot:
        results = _shuffled(procedures, lot, X, y, event, size=size, **options)
    elif procedures:
        results = screen_many(X, y, event, procedures=procedures, size=size, **options)
    for label in sorted(methods.keys() - procedures.keys()):
        own = OwnMethod(**methods[label])
        scores = np.array(own(X, y, event=event, rng=np.random.default_rng(seed)), np.float64)
        if scores.shape != (p,):
            raise ValueError(f"a score for each of {p} features is needed, not {scores.shape}")
        if np.isnan(scores).any():
            raise ValueError(f"the score of x{np.isnan(scores).argmax() + 1} is NaN")
        ranking = lot[np.argsort(-scores[lot], kind="stable")]
        kept = ranking[: size or default_size(len(y))]
        results[label] = ScreenResult(own.function, scores, ranking, kept, range(p))
    return {label: results[label] for label in methods}


def _shuffled(
    procedures: dict[str, Procedure], lot: Ints, X: Floats, *outcome: Any, **options: Any
) -> dict[str, ScreenResult]:
    """Screen the columns in the order of the lot, and number the results as they were."""
    place = np.argsort(lot)
    moved = {
        label: replace(each, censoring_covariates=tuple(place[list(named)].tolist()))
        for label, each in procedures.items()
        if (named := each.censoring_covariates)
    }
    results = screen_many(X.T[lot].T, *outcome, procedures=procedures | moved, **options)
    return {
        label: ScreenResult(r.method, r.scores[place], lot[r.ranking], lot[r.selected], r.features)
        for label, r in results.items()
    }
