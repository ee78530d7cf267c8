"""A Gibbs sampler for sparse effects beside a dense part, on rotated data.

The model is y = Z'b + e, where each b_j is 0, or with probability `rate` is N(0, slab), and the
e_i are independent with variance noise / weights[level, i].
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from surescreen.arrays import Flags, Floats, Ints
from surescreen.kernels.compile import kernel, reducing_kernel

Singles = NDArray[np.float32]


class Model(NamedTuple):
    """The data and the priors, for p features, m rotated samples and L levels of the dense part."""

    Z: Singles
    """(p, m). A sweep waits on memory, so half the bytes take half the time."""
    y: Floats
    weights: Floats
    """(L, m)."""
    squares: Floats
    """(L, p): each feature's weighted sum of squares."""
    level_prior: Floats
    """(L,): the log prior plus half the sum of the log weights."""
    rates: Floats
    """The equally likely values of the rate."""
    slab_squares: float
    slab_freedom: float
    noise_squares: float
    noise_freedom: float
    """Each variance is a sum of squares over a chi-square; these are added to what b gives."""


class Chain(NamedTuple):
    """The state and the running sums, all changed in place."""

    coef: Floats
    residual: Floats
    scalars: Floats
    """Level, noise, slab and rate."""
    coef_sums: Floats
    """(L, p): conditional means, summed over the rounds spent at each level."""
    visits: Floats
    inclusion_sums: Floats


@kernel
def run_rounds(
    model: Model,
    chain: Chain,
    block: Ints,
    grams: Floats,
    rounds: int,
    passes: int,
    rng: np.random.Generator,
) -> None:
    """Advance the chain. `grams` (L, k, k) holds the weighted products of the k rows in `block`."""
    means, inclusion = np.empty(len(model.Z)), np.empty(len(model.Z))
    for _ in range(rounds):
        level = int(chain.scalars[0])
        _sweep_all(model, chain, means, inclusion, rng)
        _redraw_block(model, chain, block, grams[level], passes, means, inclusion, rng)
        chain.visits[level] += 1
        for j in range(len(means)):
            chain.coef_sums[level, j] += means[j]
            chain.inclusion_sums[j] += inclusion[j]
        _redraw_scalars(model, chain, rng)


@kernel
def _sweep_all(
    model: Model, chain: Chain, means: Floats, inclusion: Floats, rng: np.random.Generator
) -> None:
    """Draw each effect given all the others; record its conditional mean and probability."""
    level, noise, slab, rate = chain.scalars
    Z, coef, residual = model.Z, chain.coef, chain.residual
    weights, squares = model.weights[int(level)], model.squares[int(level)]
    weighted, ridge, prior_odds = weights * residual, noise / slab, rate / (1 - rate)
    for j in range(len(Z)):
        variance = 1 / (squares[j] + ridge)
        product = _product(Z, j, weighted) + squares[j] * coef[j]
        odds = prior_odds * _evidence(product, variance, ridge, noise)
        inclusion[j] = odds / (1 + odds)
        means[j] = inclusion[j] * product * variance
        new = 0.0
        if rng.random() < inclusion[j]:
            new = product * variance + math.sqrt(noise * variance) * rng.standard_normal()
        if new != coef[j]:
            change, coef[j] = new - coef[j], new
            for i in range(len(residual)):
                residual[i] -= change * Z[j, i]
                weighted[i] = weights[i] * residual[i]


@kernel
def _redraw_block(
    model: Model,
    chain: Chain,
    block: Ints,
    gram: Floats,
    passes: int,
    means: Floats,
    inclusion: Floats,
    rng: np.random.Generator,
) -> None:
    """Draw which of the block's features are active with their effects integrated out.

    One effect at a time cannot pass between correlated features, nor bring in one that helps
    only if the others adjust. The sweep operator gives each such move's odds in constant time.
    """
    level, noise, slab, rate = chain.scalars
    size, ridge, prior_odds = len(block), noise / slab, rate / (1 - rate)
    weighted, old = model.weights[int(level)] * chain.residual, chain.coef[block]
    table, products = gram.copy(), np.empty(size)
    for a in range(size):
        products[a] = _product(model.Z, block[a], weighted) + _product(gram, a, old)
        table[a, a] += ridge
        means[block[a]] = inclusion[block[a]] = 0.0
    active, scratch = np.zeros(size, np.bool_), np.empty(size)
    for a in range(size):
        if old[a] != 0:
            _toggle(table, products, active, a, ridge, scratch)

    for _ in range(passes):
        for a in range(size):
            if active[a]:
                evidence = _evidence(-products[a] / table[a, a], -table[a, a], ridge, noise)
            else:
                evidence = _evidence(products[a], 1 / max(table[a, a], ridge), ridge, noise)
            probability = prior_odds * evidence / (1 + prior_odds * evidence)
            inclusion[block[a]] += probability / passes
            if (rng.random() < probability) != active[a]:
                _toggle(table, products, active, a, ridge, scratch)
        _relocate(table, products, active, ridge, noise, scratch, rng)
        for a in range(size):
            means[block[a]] += active[a] * products[a] / passes

    new = _draw_effects(table, products, np.flatnonzero(active), noise, rng)
    for a, j in enumerate(block):
        if new[a] != old[a]:
            change, chain.coef[j] = new[a] - old[a], new[a]
            for i in range(len(weighted)):
                chain.residual[i] -= change * model.Z[j, i]


@kernel
def _toggle(
    table: Floats, products: Floats, active: Flags, a: int, ridge: float, row: Floats
) -> None:
    """Sweep feature `a` in or out.

    For the active features `table` is then minus the covariance over the noise and `products`
    the mean; for the others, they are the squares and products that the active ones leave.
    """
    sign = -1.0 if active[a] else 1.0
    inverse = 1 / (table[a, a] if active[a] else max(table[a, a], ridge))
    product = products[a]
    for b in range(len(row)):
        row[b] = table[a, b]
    for b in range(len(row)):
        factor = row[b] * inverse
        for c in range(len(row)):
            table[b, c] -= factor * row[c]
        products[b] -= factor * product
    for b in range(len(row)):
        table[a, b] = table[b, a] = sign * row[b] * inverse
    table[a, a], products[a], active[a] = -inverse, sign * product * inverse, not active[a]


@kernel
def _relocate(
    table: Floats,
    products: Floats,
    active: Flags,
    ridge: float,
    noise: float,
    scratch: Floats,
    rng: np.random.Generator,
) -> None:
    """Take out one active feature at random, and draw its successor from all inactive ones."""
    members = np.flatnonzero(active)
    if len(members) == 0:
        return
    _toggle(table, products, active, members[int(rng.random() * len(members))], ridge, scratch)
    for a in range(len(active)):
        left = max(table[a, a], ridge)
        scratch[a] = (
            -np.inf if active[a] else (products[a] ** 2 / left / noise - math.log(left)) / 2
        )
    _toggle(table, products, active, _choose(scratch, rng), ridge, scratch)


@kernel
def _draw_effects(
    table: Floats, products: Floats, members: Ints, noise: float, rng: np.random.Generator
) -> Floats:
    """Draw the active effects jointly, through a Cholesky factor of their covariance."""
    effects, factor = np.zeros(len(products)), np.zeros((len(members), len(members)))
    normals = np.empty(len(members))
    for a, j in enumerate(members):
        normals[a] = rng.standard_normal()
        for b in range(a + 1):
            left = -table[j, members[b]] - _product(factor, a, factor[b])
            if b == a:
                factor[a, a] = math.sqrt(max(left, 0.0))
            elif factor[b, b] > 0:
                factor[a, b] = left / factor[b, b]
        effects[j] = products[j] + math.sqrt(noise) * _product(factor, a, normals[: a + 1])
    return effects


@kernel
def _redraw_scalars(model: Model, chain: Chain, rng: np.random.Generator) -> None:
    """Draw the rate, the slab, then the level with the noise integrated out, and the noise."""
    size, squares = 0, model.slab_squares
    for effect in chain.coef:
        size += effect != 0
        squares += effect * effect
    scores = np.empty(len(model.rates))
    for place, rate in enumerate(model.rates):
        scores[place] = size * math.log(rate) + (len(chain.coef) - size) * math.log1p(-rate)
    chain.scalars[3] = model.rates[_choose(scores, rng)]
    chain.scalars[2] = squares / rng.chisquare(model.slab_freedom + size)

    squared = chain.residual * chain.residual
    sums, scores = np.empty(len(model.weights)), model.level_prior.copy()
    for level in range(len(sums)):
        sums[level] = model.noise_squares + _product(model.weights, level, squared)
        scores[level] -= model.noise_freedom / 2 * math.log(sums[level])
    chain.scalars[0] = level = _choose(scores, rng)
    chain.scalars[1] = sums[level] / rng.chisquare(model.noise_freedom)


@kernel
def _evidence(product: float, variance: float, ridge: float, noise: float) -> float:
    """Return the Bayes factor for an effect, capped where its probability is 1 anyway."""
    return math.sqrt(ridge * variance) * math.exp(min(product**2 * variance / (2 * noise), 300.0))


@kernel
def _choose(scores: Floats, rng: np.random.Generator) -> int:
    """Draw a position with probability in proportion to exp(score), overwriting the scores."""
    top, total = scores.max(), 0.0
    for place in range(len(scores)):
        total += math.exp(scores[place] - top)
        scores[place] = total
    threshold, place = rng.random() * total, 0
    while place < len(scores) - 1 and scores[place] <= threshold:
        place += 1
    return place


@reducing_kernel
def _product(rows: Floats | Singles, j: int, vector: Floats) -> float:
    total = 0.0
    for i in range(len(vector)):
        total += rows[j, i] * vector[i]
    return total
