"""Cut a matrix into blocks that a method can score: dense, finite and not constant."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats, Ints
from surescreen.censoring.kaplan_meier import Curve
from surescreen.kernels.columns import compiled_type, gather
from surescreen.kernels.moments import inspect_rows
from surescreen.matrix import Matrix
from surescreen.outcomes import MIN_EVENTS, MIN_SAMPLES, Outcome
from surescreen.screening.block import Block

# A block and the few arrays derived from it should stay in a core's own cache.
BLOCK_VALUES = 65_536
# Fewer columns than fill a cache line would read a row-major matrix several times over.
MIN_BLOCK_FEATURES = 8
# A pass that makes no copy is bound by memory, which delivers longer pieces of rows faster.
MIN_WIDE_FEATURES = 64
# Missing values split a block into many, which only stay efficient if it starts larger.
PAIRWISE_WIDENING = 4
# With fewer samples than both of these, chance alone would put a feature first.
ENOUGH_SAMPLES, ENOUGH_SHARE = 30, 0.2


class BlockReader:
    """Cuts blocks from a matrix, with the samples in the outcome's order.

    Parameters
    ----------
    fitted : mapping
        The curves of the censoring models that were fitted beforehand.
    pairwise : bool
        Whether missing values are left out, or else refused.
    basis : shape (k, n), optional
        Orthonormal functions of the covariates to adjust for, in the matrix's order of samples.
    """

    def __init__(
        self,
        matrix: Matrix,
        outcome: Outcome,
        fitted: Mapping[Any, Curve],
        pairwise: bool = False,
        basis: Floats | None = None,
    ) -> None:
        self.matrix, self.outcome, self.rows = matrix, outcome, outcome.order()
        self.adjusted, self._pairwise = basis is not None, pairwise
        _keep_freed_memory()
        n = len(self.rows)
        values = BLOCK_VALUES * (PAIRWISE_WIDENING if pairwise else 1)
        self._width = max(values // n, MIN_BLOCK_FEATURES)
        ordered = outcome.take(self.rows[np.newaxis])
        samples = np.arange(n)[np.newaxis]
        self._frame = (ordered.values, ordered.event, samples, fitted, outcome.kind)
        self._covariates = None if basis is None else Block(basis.take(self.rows, 1), *self._frame)
        self._common: dict[Any, Any] = {}
        self._informative = ordered.values[0, 0] != ordered.values[0, -1]

    def chunks(self, wide: bool = False) -> range:
        """Where each stretch of columns that is read at once starts; its step is their width."""
        width = self.matrix.chunk_width
        if not self.matrix.streamed:
            width = max(width, MIN_WIDE_FEATURES) if wide else 0
        return range(0, self.matrix.shape[1], self._width * max(width // self._width, 1))

    def read(self, positions: Ints) -> Block:
        """Return the features at `positions` as one block, without checking them."""
        whole = len(positions) == self.matrix.shape[1] and (np.diff(positions) > 0).all()
        in_place = whole and not self.matrix.streamed
        return self._block(self.matrix.values if in_place else self.matrix.take(positions))

    def blocks(
        self, values: np.ndarray, positions: Ints, notes: dict[int, str]
    ) -> Iterator[tuple[Block, Ints]]:
        """Yield the usable columns of `values` in blocks, each with its features' `positions`.

        `notes` learns why the others are left out, and which features have missing values.
        """
        for start in range(0, len(positions), self._width):
            part = slice(start, start + self._width)
            whole, columns = self._block(values[:, part]), positions[part]
            finite, constant = inspect_rows(whole.values)
            if finite.all() and self._informative and not constant.any():
                yield whole, columns
                continue
            if finite.all():
                parts = iter([(whole, columns, constant)])
            else:
                self._refuse_unusable(whole.values, columns)
                parts = _by_samples_present(whole, columns, notes)
            for block, own, constant in parts:
                usable = _note_unusable(block, own, constant, notes)
                if usable.any():
                    yield block if usable.all() else _keep(block, usable), own[usable]

    def _block(self, values: np.ndarray) -> Block:
        gathered = gather(compiled_type(values), self.rows)
        return Block(gathered, *self._frame, self._covariates, self._common)

    def _refuse_unusable(self, values: Floats, columns: Ints) -> None:
        refused = np.isinf(values) if self._pairwise else ~np.isfinite(values)
        if not refused.any():
            return
        feature, position = np.argwhere(refused)[0]
        where = f"column {self.matrix.features[columns[feature]]!r}"
        sample = f"sample {self.matrix.samples[self.rows[position]]!r}"
        if np.isinf(values[feature, position]):
            raise ValueError(f"{where} is infinite for {sample}")
        raise ValueError(
            f"{where} is missing for {sample}; missing='pairwise' scores each feature "
            "on the samples where it is present"
        )


@cache
def _keep_freed_memory() -> None:
    """Stop glibc from handing each block's arrays back to the system, which can double the time.

    It keeps twice as much as the largest allocation that was freed. This one is never touched.
    """
    np.empty(30 << 20, np.uint8)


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
        if count < max(MIN_SAMPLES, min(ENOUGH_SAMPLES, ENOUGH_SHARE * n)):
            notes.update(dict.fromkeys(positions.tolist(), f"only {count} of {n} samples present"))
            continue
        if count == n:
            block = _keep(whole, chosen)
        else:
            notes.update(dict.fromkeys(positions.tolist(), f"{count} of {n} samples present"))
            kept = present[chosen]
            samples = np.broadcast_to(whole.samples, kept.shape)[kept].reshape(-1, count)
            block = replace(
                whole,
                values=whole.values[chosen][kept].reshape(-1, count),
                outcome=whole.outcome[0].take(samples),
                event=whole.event[0].take(samples),
                samples=samples,
                common=None,
            )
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
    return block.with_rows(np.flatnonzero(chosen), block.values[chosen])
