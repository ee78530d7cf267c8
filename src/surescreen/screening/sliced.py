"""Scores that cut a feature into slices, in several ways, and compare their survival curves."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels import slices
from surescreen.kernels.sorting import unsort
from surescreen.screening.block import (
    Block,
    of_outcome,
    shared,
    smaller_values,
    sort,
    sorted_ranks,
    survival,
)
from surescreen.screening.procedure import Procedure

Side = Literal["up", "down"]

PUBLISHED_STEP = 0.1
RELATIVE_STEPS = 100
MAX_PUBLISHED_STEPS = 1_000_000


def km(block: Block, procedure: Procedure) -> Floats:
    """The fused Kolmogorov filter on Kaplan-Meier curves."""
    return _fuse(block, "up" if procedure.published else None, slices.largest_curve_gap)


def lq(block: Block, procedure: Procedure) -> Floats:
    """The L1 distance between curves, weighted by the pooled distribution of the time."""
    side: Side | None = "down" if procedure.published else None
    step = PUBLISHED_STEP if procedure.published else 0.0
    return _fuse(block, side, slices.largest_mean_gap, survival(block).at, step)


def ipod(block: Block, procedure: Procedure) -> Floats:
    """The integrated powered density, with power 1."""
    if not procedure.published:
        return _fuse(block, None, slices.largest_smoothed_gap, 0.0, RELATIVE_STEPS, False)
    options = (PUBLISHED_STEP, MAX_PUBLISHED_STEPS, True)
    scores = _fuse(block, "up", slices.largest_smoothed_gap, *options)
    if np.isnan(scores).any():
        raise ValueError(
            f"ipod as published steps through time by {PUBLISHED_STEP}, and these times span more "
            f"than {MAX_PUBLISHED_STEPS:,} steps; use a larger unit of time, or published=False"
        )
    return scores


def _fuse(block: Block, side: Side | None, gap: Callable[..., Floats], *options: Any) -> Floats:
    """Sum a gap over slicings at the quantiles 1/H, ..., (H - 1)/H, for H from 3 to ln n.

    As published, a value equal to a cut goes to one `side`, which a change of sign swaps. With no
    side, tied values go where their middle is, and if that is on a cut both choices count half.
    """
    n = block.values.shape[1]
    positions = _doubled_positions(block, side)
    total = np.zeros(len(positions))
    for count in range(3, max(3, round(math.log(n))) + 1):
        sides = (side,) if side else ("up", "down")[: 1 + _on_a_cut(block, count)]
        gaps = [
            gap(positions, _slice_table(block, count, each), block.outcome, block.event, *options)
            for each in sides
        ]
        total += sum(gaps) / len(gaps)
    return total


@of_outcome
def _slice_table(block: Block, count: int, side: str) -> Ints:
    """The slice of each doubled position in the sorted order, in exact arithmetic."""
    n = block.values.shape[1]
    scaled = np.arange(2 * n - 1) * count - (side == "down")
    return (scaled // (2 * n - 2)).clip(0, count - 1).astype(np.uint8)


@shared
def _doubled_positions(block: Block, side: Side | None) -> Ints:
    """Twice the position, from 0, of the last, first or middle of each value's ties."""
    if side == "down":
        return 2 * smaller_values(block)
    doubled = sorted_ranks(block, side == "up") * (2 * block.values.shape[1]) - 1.5
    return unsort(doubled.astype(np.uint32), sort(block)[1])


@shared
def _on_a_cut(block: Block, count: int) -> bool:
    positions = _doubled_positions(block, None)
    cuts = np.flatnonzero(_slice_table(block, count, "up") != _slice_table(block, count, "down"))
    return any((positions == cut).any() for cut in cuts.tolist())
