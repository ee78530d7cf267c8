"""Bayesian averaging over sparse models with a dense part, by Gibbs sampling."""

import math
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from surescreen.arrays import Floats, Ints, require_count
from surescreen.averaging.problem import Estimate, Problem
from surescreen.kernels.gibbs import Chain, Model, run_rounds

# The eigendecomposition takes time with the cube of the smaller of n and p.
MAX_RANK = 5000
# The dense part's share of the variance that the sparse effects leave, and its log prior.
DENSE_SHARES = np.r_[np.linspace(0, 0.95, 20), 0.98, 0.995, 0.999]
DENSE_LOG_PRIOR = -3 * DENSE_SHARES
RATE_VALUES = 30
# The prior of an effect's variance, in units of the response's: this sum over a chi-square.
SLAB_SQUARES, SLAB_FREEDOM = 0.1, 2.0

# The chain runs in stages, each with a block of the likeliest features; the first are dropped.
STAGES, DROPPED_STAGES = 10, 2
BLOCK_SIZES = 48, 96
PASSES = 3
# Beyond 10 features a sample, a generous first stage fits the noise exactly and gets stuck there.
LEAST_OPENING_RATE = 1 / 40


def gibbs(problem: Problem, *, sweeps: int = 500) -> Estimate:
    """Average over sparse models, with a ridge term for the effects too small to single out.

    The importances are the posterior probabilities that features have effects of their own.

    Parameters
    ----------
    problem : Problem
    sweeps : int
        Passes over all features, rounded up to a multiple of 10. The first fifth is dropped.
        More of them bring different seeds closer together.

    References
    ----------
    Zhou, Carbonetto and Stephens (2013), PLoS Genetics 9, e1003264, for a closely related model.
    """
    require_count("sweeps", sweeps)
    p, n = problem.Z.shape
    if min(n, p) > MAX_RANK:
        raise ValueError(
            f"method 'gibbs' needs at most {MAX_RANK} samples or at most {MAX_RANK} features, but "
            f"X has {n} and {p}; screen the features first, or use method 'sma'"
        )
    if problem.is_empty:
        return Estimate(np.zeros(p), importances=np.zeros(p))
    # Rounding in BLAS varies with its threads, and a chain would magnify the difference.
    with _thread_pools().limit(limits=1, user_api="blas"):
        # Pointing each feature towards y makes the draws the same whatever its sign.
        signs = np.where(problem.Z @ problem.y < 0, -1.0, 1.0)
        model = _model(problem, signs)
        chain = _sample(model, math.ceil(sweeps / STAGES), problem.rng)
        coef = signs * _posterior_mean(model, chain)
    return Estimate(coef, importances=np.minimum(chain.inclusion_sums / chain.visits.sum(), 1))


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _rotate(problem: Problem) -> tuple[Floats, Floats, Floats]:
    """Return Z (p, m) and y (m,) along the principal axes of the samples, and their eigenvalues."""
    Z, y = problem.Z, problem.y
    wide = len(Z) >= len(y)
    values, vectors = np.linalg.eigh(Z.T @ Z if wide else Z @ Z.T)
    first = np.searchsorted(values, 1e-12 * values[-1])
    values, vectors = values[first:], vectors[:, first:]
    if wide:
        return Z @ vectors, y @ vectors, values
    return vectors * np.sqrt(values), Z @ y @ vectors / np.sqrt(values), values


def _model(problem: Problem, signs: Floats) -> Model:
    """Set up the model for data of variance 1, rotated so that the dense part is diagonal."""
    p, n = problem.Z.shape
    rotated, y, values = _rotate(problem)
    freedom = n - problem.centred
    # The directions that no feature reaches all have one variance, so one row stands for them.
    Z = np.zeros((p, len(y) + 1), np.float32)
    np.multiply(rotated, math.sqrt(n) * signs[:, np.newaxis], out=Z[:, :-1], casting="same_kind")
    y = np.r_[y, math.sqrt(max(1 - float(y @ y), 0.0))] * math.sqrt(n)
    counts = np.r_[np.ones(len(values)), freedom - len(values)]
    shares = DENSE_SHARES[:, np.newaxis]
    weights = 1 / (1 - shares + shares * np.r_[values * n / p, 0])
    highest_rate = min(0.5, n / (4 * p))
    return Model(
        Z,
        y,
        weights,
        squares=n * weights[:, :-1] @ np.square(rotated, out=rotated).T,
        level_prior=DENSE_LOG_PRIOR + np.log(weights) @ counts / 2,
        rates=np.geomspace(min(1 / p, highest_rate), highest_rate, RATE_VALUES),
        slab_squares=SLAB_SQUARES,
        slab_freedom=SLAB_FREEDOM,
        # At an exact fit, this keeps the noise far above the rounding of the inner products.
        noise_squares=1e-10 * n * n,
        noise_freedom=float(freedom),
    )


def _sample(model: Model, rounds: int, rng: np.random.Generator) -> Chain:
    p, levels = len(model.Z), len(model.weights)
    start = np.array([0, 1.0, SLAB_SQUARES, model.rates[0]])
    sums = np.zeros((levels, p)), np.zeros(levels), np.zeros(p)
    chain = Chain(np.zeros(p), model.y.copy(), start, *sums)
    # A flip costs the block's size squared, which should stay small beside a sweep.
    size = int(np.clip(math.sqrt(model.Z.size) / 8, *BLOCK_SIZES))
    promise = np.abs(model.Z @ model.y.astype(np.float32))
    for stage in range(STAGES):
        if stage == 0 or size < p:
            block = np.sort(np.argsort(-promise, kind="stable")[:size])
            grams = _weighted_grams(model, block)
        if stage == DROPPED_STAGES:
            for values in sums:
                values.fill(0)
        run_rounds(model if stage else _opening(model), chain, block, grams, rounds, PASSES, rng)
        promise = chain.inclusion_sums.copy()
    return chain


def _opening(model: Model) -> Model:
    """Return the model of the first stage, which only finds the chain a place to start from.

    Features that help only together are seldom added one by one. So let many in, with no dense
    part to absorb their signal, and leave it to the next stage to shed those not needed.
    """
    if model.rates[-1] < LEAST_OPENING_RATE:
        return model
    no_dense_part = np.where(DENSE_SHARES == 0, 0.0, -np.inf)
    return model._replace(rates=model.rates[-1:], level_prior=no_dense_part)


def _weighted_grams(model: Model, block: Ints) -> Floats:
    rows, grams = model.Z[block], np.empty((len(model.weights), len(block), len(block)))
    for gram, roots in zip(grams, np.sqrt(model.weights), strict=True):
        scaled = rows * roots
        np.matmul(scaled, scaled.T, out=gram)
    return grams


def _posterior_mean(model: Model, chain: Chain) -> Floats:
    """Add to the sparse effects the ridge fit to what they leave, level by level."""
    Z = model.Z.astype(np.float64)
    residuals = np.outer(chain.visits, model.y) - chain.coef_sums @ Z
    dense = Z @ (DENSE_SHARES @ (model.weights * residuals)) / len(Z)
    return (chain.coef_sums.sum(axis=0) + dense) / chain.visits.sum()
