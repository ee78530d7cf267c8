"""What a screen returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from surescreen.arrays import Floats, Ints, listing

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

    def to_frame(self) -> "pd.DataFrame":
        """Return one row per feature, best first: feature, rank, score, selected and note."""
        import pandas as pd

        ranking = self.ranking.tolist()
        return pd.DataFrame(
            {
                "feature": [self.features[position] for position in ranking],
                "rank": np.arange(1, len(ranking) + 1),
                "score": self.scores[self.ranking],
                "selected": np.isin(self.ranking, self.selected),
                "note": [self.notes.get(position, "") for position in ranking],
            }
        )

    def __repr__(self) -> str:
        best = listing(self.features[position] for position in self.selected)
        coding = f"; {self.event_coding}" if self.event_coding else ""
        kept = f"{len(self.selected)} of {len(self.scores)} features"
        return f"<ScreenResult: {self.method} keeps {kept}{': ' if best else ''}{best}{coding}>"
