"""The unit of work of every method: a few features, with the outcome, small enough for cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.censoring.kaplan_meier import Curve, kaplan_meier
from surescreen.kernels import moments, sorting
from surescreen.outcomes import Kind

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Block:
    """Finite features, one to a row, with their samples in increasing order of the outcome.

    Attributes
    ----------
    values : shape (m, n)
    outcome, event : shape (1, n) or (m, n)
        One row serves all features, unless missing values left each with its own samples.
    samples : shape (1, n) or (m, n)
        The samples' positions among all samples in the outcome's order.
    fitted_censoring : mapping
        G at the times of all samples, for each censoring model that had to be fitted beforehand.
    kind : str
        The kind of outcome. For classes, `outcome` holds their codes.
    remarks : dict
        For a procedure, which features (1 or m flags) deserve a note, and the note.
    """

    values: Floats
    outcome: Floats
    event: Flags
    samples: Ints
    fitted_censoring: Mapping[Any, Curve]
    kind: Kind = "continuous"
    remarks: dict[Any, tuple[Flags, str]] = field(default_factory=dict)
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def ones(self) -> Floats:
        """Equal weights, shape (1, n)."""
        return np.ones((1, self.values.shape[1]))

    def remarks_on(self, procedure: Any, positions: Ints) -> dict[int, str]:
        """A procedure's remarks, by the `positions` that the features have in the matrix."""
        if procedure not in self.remarks:
            return {}
        flags, note = self.remarks[procedure]
        return dict.fromkeys(positions[np.broadcast_to(flags, positions.shape)].tolist(), note)


def shared(function: Function) -> Function:
    """Compute a function of a block once, however many methods ask for it."""

    @wraps(function)
    def once(block: Block, *arguments: Any) -> Any:
        key = (function, *arguments)
        if key not in block.memo:
            block.memo[key] = function(block, *arguments)
        return block.memo[key]

    return cast(Function, once)


@shared
def sort(block: Block) -> tuple[Floats, Ints]:
    """Each feature's values in increasing order, and the sample that each belongs to."""
    return sorting.sort_rows(block.values)


@shared
def sorted_ranks(block: Block, highest: bool) -> Floats:
    """Rank / n in sorted order. Highest ranks for ties depend on the sign; mid-ranks do not."""
    return sorting.rank_fractions(sort(block)[0], highest)


@shared
def smaller_values(block: Block) -> Ints:
    """For each sample, how many others have a strictly smaller value of the feature."""
    ordered, order = sort(block)
    return sorting.unsort(sorting.count_below(ordered), order)


@shared
def survival(block: Block) -> Curve:
    """The Kaplan-Meier curve at the samples' times."""
    return kaplan_meier(block.outcome, block.event)


@shared
def expected_ranks(block: Block) -> Floats:
    """Each sample's expected rank in (0, 1], shape (1 or m, n); ascending unless censored.

    With F one minus the Kaplan-Meier curve, it is (F(t-) + F(t)) / 2 for an event, and
    (1 + F(t)) / 2 for a censored time. Without censoring, that is (mid-rank - 1/2) / n.
    """
    curve = survival(block)
    return 1.0 - (curve.at + curve.before * block.event) / 2


@shared
def standardised(block: Block) -> Floats:
    """Features with mean 0 and variance 1 (divisor n)."""
    return moments.standardise(block.values)
