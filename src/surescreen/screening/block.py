"""The unit of work of every method: a few features, with the outcome, small enough for cache."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.censoring.kaplan_meier import Curve, kaplan_meier
from surescreen.kernels import moments, sorting
from surescreen.outcomes import Kind

Function = TypeVar("Function", bound=Callable[..., Any])

EXPLAINED = "explained by adjust"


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
    covariates : Block or None
        With `adjust`, orthonormal functions of the covariates on all samples, the constant first.
    common : dict or None
        Keeps what depends only on the outcome, for all the blocks that have this outcome.
    remarks : dict
        For a procedure, which features (1 or m flags) deserve a note, and the note.
    """

    values: Floats
    outcome: Floats
    event: Flags
    samples: Ints
    fitted_censoring: Mapping[Any, Curve]
    kind: Kind = "continuous"
    covariates: "Block | None" = None
    common: dict[Any, Any] | None = None
    remarks: dict[Any, tuple[Flags, str]] = field(default_factory=dict, init=False)
    memo: dict[Any, Any] = field(default_factory=dict, init=False)

    @property
    def ones(self) -> Floats:
        """Equal weights, shape (1, n)."""
        return np.ones((1, self.values.shape[1]))

    def with_rows(self, rows: Ints, values: Floats) -> "Block":
        """Return a block of new `values`, which have the samples of the features at `rows`."""
        own = slice(None) if len(self.outcome) == 1 else rows
        outcome, event, samples = self.outcome[own], self.event[own], self.samples[own]
        return replace(self, values=values, outcome=outcome, event=event, samples=samples)

    def remarks_on(self, procedure: Any, positions: Ints) -> dict[int, str]:
        """A procedure's remarks, by the `positions` that the features have in the matrix."""
        if procedure not in self.remarks:
            return {}
        flags, note = self.remarks[procedure]
        return dict.fromkeys(positions[np.broadcast_to(flags, positions.shape)].tolist(), note)


def shared(function: Function, across_blocks: bool = False) -> Function:
    """Compute a function of a block once, however many methods ask for it."""

    @wraps(function)
    def once(block: Block, *arguments: Any) -> Any:
        key = (once, *arguments)
        memo = block.common if across_blocks and block.common is not None else block.memo
        if key not in memo:
            memo[key] = function(block, *arguments)
        return memo[key]

    return cast(Function, once)


def of_outcome(function: Function) -> Function:
    """Like `shared`, for a function that ignores the features: it serves the other blocks too."""
    return shared(function, across_blocks=True)


@shared
def sort(block: Block) -> tuple[Floats, Ints]:
    """Each feature's values in increasing order, and the sample that each belongs to."""
    return sorting.sort_rows(block.values)


@shared
def sorted_ranks(block: Block, highest: bool) -> Floats:
    """Rank / n in sorted order. Highest ranks for ties depend on the sign; mid-ranks do not."""
    return sorting.rank_fractions(sort(block)[0], highest)


@shared
def mid_ranks(block: Block) -> Floats:
    """Each sample's mid-rank / n in each feature."""
    return sorting.unsort(sorted_ranks(block, False), sort(block)[1])


@shared
def smaller_values(block: Block) -> Ints:
    """For each sample, how many others have a strictly smaller value of the feature."""
    ordered, order = sort(block)
    return sorting.unsort(sorting.count_below(ordered), order)


@of_outcome
def survival(block: Block) -> Curve:
    """The Kaplan-Meier curve at the samples' times."""
    return kaplan_meier(block.outcome, block.event)


@of_outcome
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


def outcome_scores(block: Block) -> Iterator[tuple[Floats, Floats]]:
    """Yield the outcome as numbers, shape (1 or m, n), with weights (1 or m,) that sum to 1.

    These are the expected ranks, or the indicator of each class in turn.
    """
    if block.kind != "classes":
        yield expected_ranks(block), np.ones(1)
        return
    contrasts = np.maximum(np.count_nonzero(np.diff(block.outcome), axis=1), 1)
    for code in range(int(block.outcome.max()) + 1):
        members = (block.outcome == code).astype(np.float64)
        yield members, (1.0 - members.mean(axis=1)) / contrasts


def residuals(block: Block, values: Floats) -> Floats:
    """What is left of values (1 or m, n) after the covariates, or without any after the mean."""
    return moments.project_out(values, _bases(block))


@of_outcome
def _bases(block: Block) -> Floats:
    n = block.values.shape[1]
    if block.covariates is None:
        return np.full((1, 1, n), n**-0.5)
    functions = block.covariates.values
    if functions.shape[1] == n:
        return functions[np.newaxis]
    return moments.orthonormalise(functions, block.samples)


def rearranged(block: Block, orders: Ints) -> Block:
    """Return a copy of the features for each of k orders (k, 1 or m, n) of their samples.

    Moving the features against the outcome is the same as permuting the outcome, and keeps it
    sorted. The copies inherit the work that does not depend on how the two are paired.
    """
    m, n = block.values.shape
    rows = np.tile(np.arange(m), len(orders))
    samples = np.broadcast_to(orders, (len(orders), m, n)) if len(orders) > 1 else orders
    samples = np.array(samples.reshape(-1, n), order="C")

    def repeated(array: np.ndarray) -> np.ndarray:
        return array if len(orders) == 1 else array[rows]

    copies = block.with_rows(rows, sorting.rearrange(repeated(block.values), samples))
    for key, known in block.memo.items():
        if key[0] is sort:
            copies.memo[key] = repeated(known[0]), sorting.relabel(repeated(known[1]), samples)
        elif key[0] is sorted_ranks:
            copies.memo[key] = repeated(known)
        elif key[0] in (expected_ranks, _bases):
            copies.memo[key] = known if len(known) == 1 else repeated(known)
    return copies
