"""What a screen returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from surescreen.arrays import Floats, Ints, listing
from surescreen.outcomes import Kind

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class ScreenResult:
    """Scores, ranking and selection of p features.

    Attributes
    ----------
    method : str
        The method that ran.
    scores : ndarray, shape (p,)
        In column order; larger is more important.
    ranking : ndarray, shape (p,)
        Column positions from 0, best first. Ties go to the earlier column, and features that
        could not be scored come last.
    selected : ndarray
        The chosen positions, best first.
    features : sequence, length p
        Column names, or positions for an array.
    notes : mapping
        By position, why a feature was not scored, or on how many samples.
    event_coding : str or None
        How the status of a survival outcome was read.
    censoring : str or None
        Which covariates a model of the censoring times used.
    conditional_scores : ndarray, shape (p,), or None
        With `sufficient`, the scores by which the last features were added. These features rank
        above their marginal `scores`, and are noted.
    marginal_scores : ndarray, shape (p,), or None
        For a joint method, whose `scores` are 1 / rank, the scores that it started from.
    outcome : {"continuous", "survival", "classes"}
        How the outcome was read.
    classes : tuple or None
        The class labels: sorted, or in a pandas categorical's own order.
    p_values, q_values : ndarray, shape (p,), or None
        From permutations: each feature's p-value, and the least false discovery rate at which it
        is selected. Both are 1 for a feature that could not be scored.
    null_scores : ndarray, shape (p,), or None
        The mean of the largest score under permutation, of the second largest, and so on.
    permutations : int or None
        How many permutations were scored.
    stability : ndarray, shape (p,), or None
        The share of half subsamples that select each feature.
    direction : ndarray, shape (p,)
        +1 if a feature's larger values go with a higher response, a higher hazard or the second
        class, and -1 if its smaller ones do. It is found for the selected features, and with `fdr`
        for the best floor(n / ln n) too; the others have 0.
    """

    method: str
    scores: Floats
    ranking: Ints
    selected: Ints
    features: Sequence[Any]
    notes: Mapping[int, str] = field(default_factory=dict)
    event_coding: str | None = None
    censoring: str | None = None
    conditional_scores: Floats | None = None
    marginal_scores: Floats | None = None
    outcome: Kind = "continuous"
    classes: tuple[Any, ...] | None = None
    p_values: Floats | None = None
    q_values: Floats | None = None
    null_scores: Floats | None = None
    permutations: int | None = None
    stability: Floats | None = None
    direction: Ints = field(default_factory=lambda: np.zeros(0, np.int8))

    def to_frame(self) -> "pd.DataFrame":
        """Return one row per feature, best first.

        The columns are feature, rank, score, selected and note, then p_value, q_value and
        stability if they were computed.
        """
        import pandas as pd

        ranking = self.ranking.tolist()
        extra = {"p_value": self.p_values, "q_value": self.q_values, "stability": self.stability}
        return pd.DataFrame(
            {
                "feature": [self.features[position] for position in ranking],
                "rank": np.arange(1, len(ranking) + 1),
                "score": self.scores[self.ranking],
                "selected": np.isin(self.ranking, self.selected),
                "note": [self.notes.get(position, "") for position in ranking],
            }
            | {name: values[self.ranking] for name, values in extra.items() if values is not None}
        )

    def __repr__(self) -> str:
        best = listing(self.features[position] for position in self.selected)
        coding = f"; {self.event_coding}" if self.event_coding else ""
        kept = f"{len(self.selected)} of {len(self.scores)} features"
        return f"<ScreenResult: {self.method} keeps {kept}{': ' if best else ''}{best}{coding}>"
