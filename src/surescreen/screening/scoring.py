"""Run marginal methods over a whole matrix: blocks, threads, missing values and constants."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.censoring.kaplan_meier import Curve
from surescreen.kernels.moments import inspect_rows
from surescreen.matrix import Matrix
from surescreen.outcomes import MIN_EVENTS, MIN_SAMPLES, Outcome
from surescreen.screening.block import Block
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure
from surescreen.screening.threads import run_in_threads

# A block and the few arrays derived from it should stay in a core's own cache.
BLOCK_VALUES = 32_768
# Fewer columns than fill a cache line would read a row-major matrix several times over.
MIN_BLOCK_FEATURES = 8


@dataclass(frozen=True)
class Scores:
    """Each procedure's scores and notes by position, and which features could be scored."""

    values: dict[Procedure, Floats]
    notes: dict[Procedure, dict[int, str]]
    usable: Flags


class BlockReader:
    """Cuts blocks from a matrix, with the samples in the outcome's order."""

    def __init__(self, matrix: Matrix, outcome: Outcome, fitted: Mapping[Any, Curve]) -> None:
        self._values, self.rows = matrix.values, outcome.order()
        self._shared = (
            outcome.values[np.newaxis, self.rows],
            outcome.event[np.newaxis, self.rows],
            np.arange(len(self.rows))[np.newaxis],
            fitted,
            outcome.kind,
        )

    def read(self, columns: slice | Flags) -> Block:
        values = self._values[:, columns][self.rows].T
        return Block(np.ascontiguousarray(values, np.float64), *self._shared)


def score_features(
    matrix: Matrix,
    outcome: Outcome,
    procedures: Sequence[Procedure],
    fitted_censoring: Mapping[Any, Curve],
    pairwise: bool,
    threads: int | None,
) -> Scores:
    """Score every feature by every procedure, sharing each block's sort among them."""
    n, p = matrix.values.shape
    reader = BlockReader(matrix, outcome, fitted_censoring)
    functions = {each: resolve_name(METHODS[each.method].function) for each in procedures}
    values = {procedure: np.zeros(p) for procedure in functions}
    remarks: dict[Procedure, dict[int, str]] = {procedure: {} for procedure in functions}
    notes: dict[int, str] = {}
    scored = np.zeros(p, dtype=bool)
    width = max(BLOCK_VALUES // n, MIN_BLOCK_FEATURES)

    def score_from(start: int) -> None:
        whole = reader.read(slice(start, start + width))
        columns = np.arange(start, start + len(whole.values))
        finite, constant = inspect_rows(whole.values)
        if finite.all():
            parts: list[tuple[Block, Ints, Flags]] = [(whole, columns, constant)]
        else:
            _refuse_unusable(matrix, whole.values, reader.rows, columns, pairwise)
            parts = list(_by_samples_present(whole, columns, notes))
        for block, positions, constant in parts:
            usable = _note_unusable(block, positions, constant, notes)
            if not usable.any():
                continue
            block, positions = block if usable.all() else _keep(block, usable), positions[usable]
            scored[positions] = True
            for procedure, function in functions.items():
                values[procedure][positions] = function(block, procedure)
                remarks[procedure] |= block.remarks_on(procedure, positions)

    run_in_threads(score_from, range(0, p, width), threads)
    return Scores(values, {each: join_notes(notes, remarks[each]) for each in functions}, scored)


def join_notes(first: Mapping[int, str], second: Mapping[int, str]) -> dict[int, str]:
    """Merge two sets of notes by position."""
    both = (k for k in first.keys() & second.keys() if first[k] != second[k])
    return {**first, **second} | {k: f"{first[k]}; {second[k]}" for k in both}


def _refuse_unusable(
    matrix: Matrix, values: Floats, rows: Ints, columns: Ints, pairwise: bool
) -> None:
    refused = np.isinf(values) if pairwise else ~np.isfinite(values)
    if not refused.any():
        return
    feature, position = np.argwhere(refused)[0]
    where = f"column {matrix.features[columns[feature]]!r}"
    sample = f"sample {matrix.samples[rows[position]]!r}"
    if np.isinf(values[feature, position]):
        raise ValueError(f"{where} is infinite for {sample}")
    raise ValueError(
        f"{where} is missing for {sample}; missing='pairwise' scores each feature "
        "on the samples where it is present"
    )


def _by_samples_present(
    whole: Block, columns: Ints, notes: dict[int, str]
) -> Iterator[tuple[Block, Ints, Flags]]:
    """Split a block into dense ones, each of the features that have equally many samples."""
    n = whole.values.shape[1]
    present = ~np.isnan(whole.values)
    counts = present.sum(axis=1)
    for count in np.unique(counts).tolist():
        chosen = counts == count
        positions = columns[chosen]
        if count < MIN_SAMPLES:
            notes.update(dict.fromkeys(positions.tolist(), f"only {count} of {n} samples present"))
            continue
        if count == n:
            block = _keep(whole, chosen)
        else:
            notes.update(dict.fromkeys(positions.tolist(), f"{count} of {n} samples present"))
            kept = present[chosen]
            samples = np.broadcast_to(whole.samples, kept.shape)[kept].reshape(-1, count)
            values = whole.values[chosen][kept].reshape(-1, count)
            outcome, event = whole.outcome[0, samples], whole.event[0, samples]
            block = Block(values, outcome, event, samples, whole.fitted_censoring, whole.kind)
        yield block, positions, inspect_rows(block.values)[1]


def _note_unusable(block: Block, positions: Ints, constant: Flags, notes: dict[int, str]) -> Flags:
    usable = np.ones(len(positions), dtype=bool)
    for fault, note in (
        (block.event.sum(axis=1) < MIN_EVENTS, f"fewer than {MIN_EVENTS} events where present"),
        (block.outcome[:, 0] == block.outcome[:, -1], "the outcome is constant"),
        (constant, "constant"),
    ):
        if fault.any():
            usable &= ~fault
            notes.update(dict.fromkeys(positions[fault | np.zeros_like(usable)].tolist(), note))
    return usable


def _keep(block: Block, chosen: Flags) -> Block:
    rows = slice(None) if len(block.outcome) == 1 else chosen
    outcome = (block.outcome[rows], block.event[rows], block.samples[rows])
    return Block(block.values[chosen], *outcome, block.fitted_censoring, block.kind)
