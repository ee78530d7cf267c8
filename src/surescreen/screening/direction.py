"""Whether a feature's larger values go with a higher outcome or a lower one."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.moments import mean_products
from surescreen.kernels.sorting import rough_rank_covariances
from surescreen.outcomes import Outcome
from surescreen.screening.block import Block, expected_ranks, mid_ranks, of_outcome, residuals
from surescreen.screening.reader import MIN_BLOCK_FEATURES, BlockReader
from surescreen.screening.threads import run_in_threads

ROUNDING = 1e-13


def directions(reader: BlockReader, outcome: Outcome, positions: Ints, threads: int | None) -> Ints:
    """The sign of the rank covariance, after any adjustment, of the features at `positions`.

    It is with the response, the hazard, or membership of the second class of `outcome`, whose
    codes follow the user's labels. The result has shape (p,), with 0 for the other features.
    `positions` must ascend.
    """
    matrix = reader.matrix
    signs = np.zeros(matrix.shape[1], np.int8)
    second = (outcome.values[reader.rows] == 1).astype(np.float64)
    chunks = range(0, len(positions), max(matrix.chunk_width, MIN_BLOCK_FEATURES))

    @of_outcome
    def centred(block: Block) -> Floats:
        target = second[block.samples] if block.kind == "classes" else expected_ranks(block)
        return residuals(block, target)

    def find_from(start: int) -> None:
        part = positions[start : start + chunks.step]
        adjacent = part[-1] - part[0] == len(part) - 1
        values = matrix.columns(int(part[0]), int(part[-1]) + 1) if adjacent else matrix.take(part)
        for block, own in reader.blocks(values, part, {}):
            signs[own] = _signs(block, centred(block))

    run_in_threads(find_from, chunks, threads)
    return -signs if outcome.kind == "survival" else signs


def _signs(block: Block, centred: Floats) -> Floats:
    """Sort only the features whose sign is in doubt: a sort costs more than some methods do."""
    covariances, errors = rough_rank_covariances(block.values, centred)
    rows = np.flatnonzero(np.abs(covariances) <= errors + 2 * ROUNDING)
    if len(rows):
        ranks = mid_ranks(block.with_rows(rows, block.values[rows]))
        covariances[rows] = mean_products(ranks, centred if len(centred) == 1 else centred[rows])
    return np.sign(covariances) * (np.abs(covariances) > ROUNDING)
