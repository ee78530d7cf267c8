"""Recast features and any kind of outcome as a weighted linear regression."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtri

from surescreen.arrays import Flags, Floats
from surescreen.kernels.moments import mean_products, standardise
from surescreen.kernels.sorting import rank_fractions, sort_rows, unsort
from surescreen.kernels.stepwise import normalise
from surescreen.screening.block import Block, expected_ranks, survival

# A feature keeps its values if they correlate this well with their normal scores. Ranking adds
# noise, which swamps a small difference between large, correlated effects.
NEARLY_NORMAL = 0.97
# Values transformed at a time, so that the temporary arrays stay in cache
CHUNK_VALUES = 32_768
# Keeps a fit finite when its features order the outcome perfectly
RIDGE = 0.02
# Keeps the working response finite for a sample censored long before its predicted time
MIN_WEIGHT = 1e-3
MAX_NEWTON_STEPS = 50


class Target(NamedTuple):
    """Orthonormal `responses`, shape (k, n), that span `rank` dimensions once centred.

    They are already multiplied by the roots of the samples' `weights`.
    """

    responses: Floats
    weights: Floats
    rank: int


def regressors(values: Floats) -> Floats:
    """Standardise each row, or its normal scores if it is skewed or has outliers."""
    p, n = values.shape
    by_half_rank = ndtri((np.arange(2 * n + 1) - 1) / (2 * n))
    rows, step = np.empty((p, n)), max(CHUNK_VALUES // n, 1)
    for start in range(0, p, step):
        chunk = values[start : start + step]
        ordered, order = sort_rows(chunk)
        half_ranks = (rank_fractions(ordered, False) * (2 * n) + 0.5).astype(np.intp)
        scores, plain = standardise(unsort(by_half_rank[half_ranks], order)), standardise(chunk)
        normal = mean_products(scores, plain) > NEARLY_NORMAL
        rows[start : start + step] = np.where(normal[:, np.newaxis], plain, scores)
    return rows


def target(block: Block, model: Floats) -> Target:
    """Linearise the outcome around its fit to the standardised rows of `model`.

    Classes become their indicators. Other outcomes become the working response of a regression of
    their normal scores with logistic errors. That bounds the pull of an outlier, and lets the model
    say how much later than its time a censored sample would have failed.
    """
    outcome, event = block.outcome[0], block.event[0]
    if block.kind == "classes":
        codes, sizes = np.unique(outcome, return_counts=True)
        indicators = (outcome == codes[:, np.newaxis]) / np.sqrt(sizes)[:, np.newaxis]
        return Target(indicators, block.ones[0], len(codes) - 1)
    levels = np.where(event, expected_ranks(block)[0], 1.0 - survival(block).at[0])
    scores = ndtri(np.maximum(levels, 0.25 / len(levels)))
    design = np.vstack([block.ones, model, scores])
    coefficients = fit_logistic_errors(design, event)
    below = expit(coefficients @ design)
    # The information in a logistic variable, and in one that is censored at this quantile
    weights = np.where(event, 1.0, 1.0 - (1.0 - below) ** 3) / 3 + MIN_WEIGHT
    fitted = -coefficients[:-1] @ design[:-1]
    response = (fitted + (below * (1 + event) - event) / weights)[np.newaxis]
    normalise(response, weights)
    return Target(response, weights, 1)


def fit_logistic_errors(design: Floats, event: Flags) -> Floats:
    """Find c for which c @ design is most likely standard logistic, or a lower bound if censored.

    The last row of `design` is the outcome, so c[-1] is one over the scale of the errors. In this
    form the log likelihood is concave (Olsen 1978, Econometrica 46, 1211-1215).
    """
    events, counts = event.sum(), 1.0 + event

    def cost(c: Floats) -> float:
        if c[-1] <= 0:
            return np.inf
        errors = c @ design
        fit = counts @ np.logaddexp(0.0, errors) - errors @ event - events * np.log(c[-1])
        return fit + RIDGE / 2 * (c @ c)

    identity = np.eye(len(design))
    coefficients = 2.0 * identity[-1]
    current = cost(coefficients)
    for _ in range(MAX_NEWTON_STEPS):
        below = expit(coefficients @ design)
        gradient = design @ (counts * below - event) + RIDGE * coefficients
        curvature = (design * (counts * below * (1.0 - below))) @ design.T + RIDGE * identity
        gradient[-1] -= events / coefficients[-1]
        curvature[-1, -1] += events / coefficients[-1] ** 2
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < 1e-8 * events:
            return coefficients - step
        while (lower := cost(coefficients - step)) > current:
            step /= 2
        coefficients, current = coefficients - step, lower
    return coefficients


def leading_components(rows: Floats, seeds: Floats) -> Floats:
    """Approximate the leading principal components of `rows`, as rows of variance 1.

    Two steps of subspace iteration find the strong factors, which are the ones that hide features.
    Starting from `seeds`, some of the rows, keeps the result free of the samples' order.
    """
    components = seeds
    for _ in range(2):
        # Orthonormal rows, without the directions that only rounding put there
        spanning = (components @ rows.T) @ rows
        strengths, axes = np.linalg.eigh(spanning @ spanning.T)
        real = strengths > 1e-10 * strengths[-1]
        components = (axes[:, real] / np.sqrt(strengths[real])).T @ spanning
    loadings = components @ rows.T
    rotation = np.linalg.eigh(loadings @ loadings.T)[1][:, ::-1]
    return rotation.T @ components * np.sqrt(rows.shape[1])
