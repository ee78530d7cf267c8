"""Rank features by the library's methods and by users' own, behind one call."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.outcomes import Kind
from surescreen.screening.api import screen_many
from surescreen.screening.cutoffs import default_size, rank
from surescreen.screening.procedure import Procedure
from surescreen.screening.result import ScreenResult
from surescreen.study.own import OwnMethod


def screen_all(
    methods: Mapping[str, Mapping[str, Any]],
    X: Any,
    y: Floats,
    event: Flags | None,
    kind: Kind,
    size: int | None,
    seed: int,
) -> dict[str, ScreenResult]:
    """Screen by each method, given as the fields of a Procedure or an OwnMethod."""
    procedures = {k: Procedure(**fields) for k, fields in methods.items() if "method" in fields}
    results = {}
    if procedures:
        outcome: Any = "auto" if kind == "survival" else kind
        options: dict[str, Any] = {"outcome": outcome, "time_scale": "transformed", "threads": 1}
        results = screen_many(X, y, event, procedures=procedures, size=size, **options)
    for label in methods.keys() - procedures.keys():
        own, p = OwnMethod(**methods[label]), X.shape[1]
        scores = np.array(own(X, y, event=event, rng=np.random.default_rng(seed)), np.float64)
        if scores.shape != (p,):
            raise ValueError(
                f"a score for each of {p} features is needed, not shape {scores.shape}"
            )
        if np.isnan(scores).any():
            raise ValueError(f"the score of x{np.isnan(scores).argmax() + 1} is NaN")
        # Active columns tend to come first, so ties go by lot: a constant score must not win.
        lot = np.random.default_rng([seed, 1]).permutation(p)
        ranking = lot[rank(np.nan_to_num(scores[lot]), np.ones(p, dtype=bool))]
        kept = ranking[: size or default_size(len(y))]
        results[label] = ScreenResult(own.function, scores, ranking, kept, range(p))
    return {label: results[label] for label in methods}
