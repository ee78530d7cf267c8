"""Fit a model of the censoring times once, to covariates that are named or screened for."""

import math

import numpy as np

from surescreen.arrays import Floats, listing
from surescreen.censoring.conditional import beran_censoring, cox_censoring
from surescreen.censoring.kaplan_meier import Curve
from surescreen.matrix import Matrix, column_positions
from surescreen.outcomes import Outcome, finite_vector
from surescreen.screening.cutoffs import rank
from surescreen.screening.procedure import Procedure
from surescreen.screening.reader import BlockReader
from surescreen.screening.scoring import score_features

MAX_SCREENED = 5
CENSORED_PER_COVARIATE = 10


def fit_censoring(
    matrix: Matrix, outcome: Outcome, procedure: Procedure, threads: int | None
) -> tuple[Curve | None, str]:
    """Return G(t_i | X_i) in the outcome's order, and a message on what it rests on.

    With no covariate to model it on, the curve is None, and plain Kaplan-Meier serves.
    """
    if procedure.censoring_covariates is None:
        columns = _screen(matrix, outcome, threads)
    else:
        columns = column_positions(
            matrix.features, procedure.censoring_covariates, "censoring_covariates"
        )
    if not columns or outcome.event.all():
        return None, "no feature predicts censoring, so G is one Kaplan-Meier curve"
    rows = outcome.order()
    covariates = np.array([_covariate(matrix, column)[rows] for column in columns])
    estimator = cox_censoring if procedure.censoring == "cox" else beran_censoring
    names = listing((matrix.features[column] for column in columns), len(columns))
    return (
        estimator(covariates, outcome.values[rows], outcome.event[rows]),
        f"censoring is modelled ({procedure.censoring}) on {names}",
    )


def _covariate(matrix: Matrix, column: int) -> Floats:
    name = f"censoring covariate {matrix.features[column]!r}"
    values = finite_vector(matrix.columns(column, column + 1), name, matrix.samples)
    if np.ptp(values) == 0:
        raise ValueError(f"{name} is constant")
    return values


def _screen(matrix: Matrix, outcome: Outcome, threads: int | None) -> list[int]:
    """The few complete features whose Cox model of censoring beats the extended BIC's penalty."""
    censored = int((~outcome.event).sum())
    if not (most := min(MAX_SCREENED, censored // CENSORED_PER_COVARIATE)):
        return []
    reversed_roles = Outcome("survival", outcome.values, ~outcome.event)
    cox = Procedure("cox")
    scores = score_features(BlockReader(matrix, reversed_roles, {}, pairwise=True), [cox], threads)
    complete = scores.usable.copy()
    complete[list(scores.notes[cox])] = False
    penalty = math.log(censored) + 2 * math.log(len(complete))
    best = rank(scores.values[cox], complete)[:most].tolist()
    return [column for column in best if complete[column] and scores.values[cox][column] > penalty]
