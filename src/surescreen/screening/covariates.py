"""Read the covariates to adjust for, and span the functions of them that are to be removed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from surescreen.arrays import Floats, Ints, is_pandas, listing
from surescreen.kernels.moments import orthonormalise, project_out, standardise
from surescreen.matrix import Matrix
from surescreen.outcomes import (
    MIN_SAMPLES,
    Outcome,
    finite_vector,
    holds_labels,
    join_by_id,
    read_labels,
)
from surescreen.screening.block import Block, outcome_scores

MAX_PIECES = 20
# Splines are coarsened until there are this many events, or uncensored samples, for each function.
SAMPLES_PER_FUNCTION = 4


class Covariate(NamedTuple):
    """One number per sample, shape (n,); for a categorical covariate, a code."""

    name: str
    values: Floats
    categorical: bool

    def take(self, rows: Ints) -> "Covariate":
        """Return the covariate of some of the samples."""
        return self._replace(values=self.values[rows])


def read_covariates(adjust: Any, matrix: Matrix, y: Any) -> list[Covariate]:
    """Validate `adjust`; pandas input is joined to the index of `X`, or failing that of `y`."""
    if isinstance(adjust, list) and adjust and isinstance(adjust[0], Covariate):
        return adjust
    if isinstance(adjust, str):
        raise ValueError(f"adjust takes values, such as X[{adjust!r}], not the name of a column")
    if matrix.has_ids or is_pandas(y):
        adjust = join_by_id(
            adjust, matrix.samples if matrix.has_ids else y.index.tolist(), "adjust"
        )
    covariates = []
    for name, column in _columns(adjust):
        if categorical := holds_labels(column):
            values = read_labels(column, name, matrix.samples)[0].astype(np.float64)
        else:
            values = finite_vector(column, name, matrix.samples)
        covariates.append(Covariate(name, values, categorical))
    if not covariates:
        raise ValueError("adjust has no columns")
    return covariates


def _columns(adjust: Any) -> list[tuple[str, Any]]:
    if is_pandas(adjust) and adjust.ndim == 2:
        return [(f"adjust column {name!r}", column) for name, column in adjust.items()]
    if hasattr(adjust, "toarray"):
        adjust = adjust.toarray()  # as scikit-learn's encoders return
    if isinstance(adjust, list | tuple):
        adjust = np.array(adjust, dtype=object)  # numbers beside text stay numbers
    if np.ndim(adjust) == 2:
        return [(f"adjust column {k}", column) for k, column in enumerate(np.asanyarray(adjust).T)]
    return [("adjust", adjust)]


def adjustment_basis(covariates: Sequence[Covariate], outcome: Outcome) -> Floats:
    """Return orthonormal functions of the covariates, the constant first; shape (k, n).

    A feature that follows a covariate along a curve would survive a linear adjustment, so
    numeric covariates enter as splines, which grow finer with the number of events.
    """
    n, events = len(outcome.event), int(outcome.event.sum())
    levels = {each.name: len(np.unique(each.values)) for each in covariates if each.categorical}
    if crowded := [name for name, count in levels.items() if count > max(n / 2, 2)]:
        raise ValueError(
            f"{crowded[0]} has {levels[crowded[0]]} categories among {n} samples; "
            "a numeric covariate must be given as numbers"
        )
    most = events // SAMPLES_PER_FUNCTION
    finest = min(2 * round(events ** (1 / 3) / 2), MAX_PIECES)
    for pieces in (*range(finest, 1, -2), 1):
        basis = _span([np.ones((1, n)), *(_functions(each, pieces) for each in covariates)])
        if len(basis) <= most:
            break
    if len(basis) > n - MIN_SAMPLES:
        raise ValueError(
            f"adjust takes {len(basis)} degrees of freedom, too many for {n} samples: "
            f"{listing(each.name for each in covariates)}"
        )
    targets = _targets(outcome)
    left = project_out(targets, basis[np.newaxis])
    if not left.any() and np.ptp(outcome.values) > 0:
        raise ValueError("adjust determines the outcome, which leaves features nothing to add")
    if len(covariates) > 1:
        # Ranks and probabilities are curved in a sum of effects, which no sum of curves can follow.
        bends = [_spline(fit, min(pieces, 4)) for fit in (targets - left).round(9)[-3:]]
        if len(richer := _span([basis, *bends])) <= most:
            return richer
    return basis


def _targets(outcome: Outcome) -> Floats:
    rows = outcome.order()
    ordered = outcome.take(rows[np.newaxis])
    block = Block(ordered.values, ordered.values, ordered.event, rows[np.newaxis], {}, outcome.kind)
    return np.vstack([scores for scores, _ in outcome_scores(block)]).take(np.argsort(rows), 1)


def _functions(covariate: Covariate, pieces: int) -> Floats:
    levels = np.unique(covariate.values)
    if covariate.categorical or len(levels) <= pieces + 2:
        return np.equal.outer(levels, covariate.values).astype(np.float64)
    z = standardise(covariate.values[np.newaxis])
    return np.vstack([z, _spline(covariate.values, pieces), *([z**2] if pieces > 1 else [])])


def _spline(values: Floats, pieces: int) -> Floats:
    """A linear spline of the mid-ranks with evenly spaced knots, shape (pieces, n)."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2)[codes] / len(values)
    return np.maximum(ranks - np.arange(pieces)[:, np.newaxis] / pieces, 0.0)


def _span(parts: list[Floats]) -> Floats:
    functions = np.vstack(parts)
    basis = orthonormalise(functions, np.arange(functions.shape[1])[np.newaxis])[0]
    return basis[basis.any(axis=1)]
