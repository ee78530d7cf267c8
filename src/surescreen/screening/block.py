"""The unit of work of every method: a few features, with the outcome, small enough for cache."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels import moments, sorting

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Block:
    """Finite features, one to a row, with their samples in increasing order of the outcome.

    Attributes
    ----------
    values : shape (m, n)
    outcome, event : shape (1, n) or (m, n)
        One row serves all features, unless missing values left each with its own samples.
    """

    values: Floats
    outcome: Floats
    event: Flags
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def ones(self) -> Floats:
        """Equal weights, shape (1, n)."""
        return np.ones((1, self.values.shape[1]))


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
def standardised(block: Block) -> Floats:
    """Features with mean 0 and variance 1 (divisor n)."""
    return moments.standardise(block.values)
