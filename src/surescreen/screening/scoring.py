"""Run methods over a whole matrix: blocks, threads, missing values and constants."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pkgutil import resolve_name

import numba
import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.moments import inspect_rows
from surescreen.matrix import Matrix
from surescreen.outcomes import MIN_EVENTS, MIN_SAMPLES, Outcome
from surescreen.screening.block import Block
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure

# A block and the few arrays derived from it should stay in a core's own cache.
BLOCK_VALUES = 32_768
# Fewer columns than fill a cache line would read a row-major matrix several times over.
MIN_BLOCK_FEATURES = 8
# Starting a thread costs about as much as a block does.
MIN_BLOCKS_PER_THREAD = 3


@dataclass(frozen=True)
class Scores:
    """Scores, shape (procedures, p), with which features could be scored and notes by position."""

    values: Floats
    usable: Flags
    notes: dict[int, str]


def score_features(
    matrix: Matrix,
    outcome: Outcome,
    procedures: Sequence[Procedure],
    pairwise: bool,
    threads: int | None,
) -> Scores:
    """Score every feature by every procedure, sharing each block's sort among them."""
    n, p = matrix.values.shape
    rows = outcome.order()
    ascending, event = outcome.values[np.newaxis, rows], outcome.event[np.newaxis, rows]
    functions = [resolve_name(METHODS[procedure.method].function) for procedure in procedures]
    scores = Scores(np.zeros((len(procedures), p)), np.zeros(p, dtype=bool), {})
    width = max(BLOCK_VALUES // n, MIN_BLOCK_FEATURES)

    def score_from(start: int) -> None:
        values = np.array(matrix.values[rows, start : start + width].T, np.float64, order="C")
        columns = np.arange(start, start + len(values))
        finite, constant = inspect_rows(values)
        whole = Block(values, ascending, event)
        if finite.all():
            parts: list[tuple[Block, Ints, Flags]] = [(whole, columns, constant)]
        else:
            _refuse_unusable(matrix, values, rows, columns, pairwise)
            parts = list(_by_samples_present(whole, columns, scores.notes))
        for block, positions, constant in parts:
            usable = _note_unusable(block, positions, constant, scores.notes)
            if not usable.any():
                continue
            block = block if usable.all() else _keep(block, usable)
            scores.usable[positions[usable]] = True
            for row, function, procedure in zip(scores.values, functions, procedures, strict=True):
                row[positions[usable]] = function(block, procedure)

    run_in_threads(score_from, range(0, p, width), threads)
    return scores


def run_in_threads(task: Callable[[int], None], items: range, threads: int | None) -> None:
    """Call `task` on each item; the error of the first item that fails is the one raised."""
    workers = min(threads or _available_cores(), len(items) // MIN_BLOCKS_PER_THREAD)
    if workers <= 1:
        for item in items:
            task(item)
        return
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(task, items))


def _available_cores() -> int:
    # Workflow engines and cluster schedulers state a job's share of the machine in this variable.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit) > 0:
        return int(limit)
    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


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
            kept = present & chosen[:, np.newaxis]
            values, outcome, event = (
                np.broadcast_to(array, kept.shape)[kept].reshape(-1, count)
                for array in (whole.values, whole.outcome, whole.event)
            )
            block = Block(values, outcome, event)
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
    return Block(block.values[chosen], block.outcome[rows], block.event[rows])
