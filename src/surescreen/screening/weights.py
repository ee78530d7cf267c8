"""Inverse-probability-of-censoring weights for the samples of a block."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.censoring.kaplan_meier import Curve, kaplan_meier, stratified_kaplan_meier
from surescreen.kernels.sorting import unsort
from surescreen.screening.block import Block, shared, sort, sorted_ranks
from surescreen.screening.procedure import Procedure

MAX_WEIGHT = 20
MAX_CATEGORIES = 5


def censoring_weights(block: Block, procedure: Procedure, before: bool) -> Floats:
    """Return event / G at each sample's time, or just before it; shape (1 or m, n).

    A conditional estimate of G can come near 0, so its weights stop at MAX_WEIGHT, with a remark.
    """
    curve = _censoring_curve(block, procedure.censoring_model)
    uncensored = curve.before if before else curve.at
    if procedure.censoring != "km":
        bounded = np.count_nonzero(block.event & (uncensored < 1 / MAX_WEIGHT), axis=1) > 0
        block.remarks[procedure] = (bounded, f"a censoring weight was cut to {MAX_WEIGHT}")
        uncensored = np.maximum(uncensored, 1 / MAX_WEIGHT)
    return np.divide(1.0, uncensored, out=np.zeros(uncensored.shape), where=block.event)


@shared
def _censoring_curve(block: Block, model: tuple[str, tuple | None]) -> Curve:
    if model[0] == "km-sliced":
        return stratified_kaplan_meier(block.outcome, ~block.event, _strata(block))
    if model in block.fitted_censoring:
        return Curve(*(curve[block.samples] for curve in block.fitted_censoring[model]))
    return kaplan_meier(block.outcome, ~block.event)


def _strata(block: Block) -> Ints:
    """A feature's categories if it has few, or else its thirds, which a change of sign keeps."""
    ordered, order = sort(block)
    n = ordered.shape[1]
    categories = np.zeros(ordered.shape, np.uint32)
    np.cumsum(ordered[:, 1:] != ordered[:, :-1], axis=1, out=categories[:, 1:])
    from_middle = np.rint(sorted_ranks(block, False) * (2 * n)) - (n + 1)
    thirds = (1 + np.sign(from_middle) * (3 * np.abs(from_middle) > n)).astype(np.uint32)
    return unsort(np.where(categories[:, -1:] < MAX_CATEGORIES, categories, thirds), order)
