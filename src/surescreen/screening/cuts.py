"""The default score for censored times."""

import numpy as np

from surescreen.arrays import Floats
from surescreen.kernels.cuts import mean_square_correlation
from surescreen.kernels.moments import standardise
from surescreen.screening.block import Block, expected_ranks, of_outcome, sort
from surescreen.screening.procedure import Procedure


def cuts(block: Block, procedure: Procedure) -> Floats:
    """The root mean square, over all cuts of x, of its correlation with the expected rank of t.

    Given any feature that does not affect survival, the expected rank has mean 1/2, however
    censoring depends on that feature. Its spread does follow the censoring, so a distance
    correlation with it would select features that only predict who is lost to follow-up.
    """
    squares = mean_square_correlation(*sort(block), _scores(block))
    # The root would magnify the rounding error of a correlation of 0.
    return np.sqrt(np.minimum(squares, 1.0) * (squares > 1e-24))


@of_outcome
def _scores(block: Block) -> Floats:
    return standardise(expected_ranks(block))
