"""Whether a feature's larger values go with a higher outcome or a lower one."""

import numpy as np

from surescreen.arrays import Ints
from surescreen.kernels.moments import mean_products
from surescreen.outcomes import Outcome
from surescreen.screening.block import expected_ranks, mid_ranks, residuals
from surescreen.screening.reader import BlockReader

ROUNDING = 1e-13


def directions(reader: BlockReader, outcome: Outcome, positions: Ints) -> Ints:
    """The sign of the rank covariance, after any adjustment, of the features at `positions`.

    It is with the response, the hazard, or membership of the second class of `outcome`, whose
    codes follow the user's labels. The result has shape (p,), with 0 for the other features.
    """
    signs = np.zeros(reader.matrix.shape[1], np.int8)
    second = (outcome.values[reader.rows] == 1).astype(np.float64)
    for start in range(0, len(positions), reader.matrix.chunk_width):
        part = positions[start : start + reader.matrix.chunk_width]
        for block, own in reader.blocks(reader.matrix.take(part), part, {}):
            target = second[block.samples] if block.kind == "classes" else expected_ranks(block)
            covariance = mean_products(mid_ranks(block), residuals(block, target))
            signs[own] = np.sign(covariance) * (np.abs(covariance) > ROUNDING)
    return -signs if outcome.kind == "survival" else signs
