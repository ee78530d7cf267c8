"""Draw data from a design."""

import hashlib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.study import formula
from surescreen.study.covariates import Real
from surescreen.study.design import Design
from surescreen.study.noise import draw_noise, variance


@dataclass(frozen=True)
class Sample:
    """One replicate: X, shape (n, p), the response or observed time, and the status if any.

    The rest is the truth that new samples share: the coefficients by column from 1, the factor on
    the error, and of a real matrix the rows that are left, shape (p, m).
    """

    X: Floats
    y: Floats
    event: Flags | None
    coefficients: dict[int, float]
    error_scale: float
    spare: Floats | None


def generator(*identity: int | str) -> np.random.Generator:
    """Return the random stream that belongs to an identity, such as (seed, scenario, replicate)."""
    digest = hashlib.sha256(repr(identity).encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(digest)))


def draw(
    design: Design, rng: np.random.Generator, censoring_scale: float = 1.0, error_scale: float = 1.0
) -> Sample:
    """Draw one replicate, given the constants that were solved for the design."""
    law, n, pool, spare = design.covariates, design.n, None, None
    if isinstance(law, Real):
        pool = law.shuffled(design.p, rng)
        if pool.shape[1] < (needed := n + 3 * (design.task == "prediction")):
            raise ValueError(f"n = {n} needs {needed} rows, but the matrix has {pool.shape[1]}")
        columns, spare = pool[:, :n].copy(), pool[:, n:]
    else:
        columns = law.draw(n, design.p, rng)
    b = draw_coefficients(design, rng)
    if design.r2 and has_exact_r2(design):
        vector = dense(b, design.p)
        spread = np.linalg.norm(law.loadings(vector)) if pool is None else (vector @ pool).std()
        error_scale = float(spread) * math.sqrt((1 / design.r2 - 1) / variance(design.error))
    values = formula_values(design, b, used(design, columns), n)
    y, event = respond(design, values, error_scale * draw_noise(design.error, n, rng)), None
    if design.censoring:
        censoring = censoring_scale * censoring_times(design, values, rng)
        y, event = np.minimum(y, censoring), y <= censoring
    if design.permuted:
        order = rng.permutation(n)
        y, event = y[order], None if event is None else event[order]
    return Sample(columns.T, y, event, b, error_scale, spare)


def has_exact_r2(design: Design) -> bool:
    """Tell whether each replicate's own coefficients give the error's scale in closed form."""
    linear = design.response.replace(" ", "") == "u+e"
    return linear and (design.covariates.gaussian or isinstance(design.covariates, Real))


def draw_coefficients(design: Design, rng: np.random.Generator) -> dict[int, float]:
    """Return the non-zero coefficients by column, from 1."""
    if design.effects is None:
        return design.coefficients
    count = design.effects.count
    values = {"j": np.arange(1.0, count + 1), "z": rng.standard_normal(count)}
    values["s"] = rng.choice([-1.0, 1.0], count)
    effects = formula.evaluate(design.effects.value, design.constants() | values) + np.zeros(count)
    return dict(zip(design.effects.columns(), effects.tolist(), strict=True)) | design.coefficients


def dense(coefficients: Mapping[int, float], p: int) -> Floats:
    """Spell coefficients out as a vector."""
    vector = np.zeros(p)
    vector[[column - 1 for column in coefficients]] = list(coefficients.values())
    return vector


def used(design: Design, columns: Floats) -> dict[int, Floats]:
    """Pick the covariates that the outcome needs, by column from 1."""
    return {column: columns[column - 1] for column in design.columns_used()}


def formula_values(
    design: Design, b: Mapping[int, float], columns: Mapping[int, Floats], n: int
) -> dict[str, Any]:
    """Name everything but the noise that the outcome's formulas may use."""
    terms = (b[column] * columns[column] for column in sorted(b.keys() & columns.keys()))
    values: dict[str, Any] = design.constants() | {"u": sum(terms, np.zeros(n))}
    values |= {f"x{column}": columns[column] for column in design.columns_in_formulas()}
    texts = [design.response, *([design.censoring.time] if design.censoring else [])]
    for name in set().union(*map(formula.variables, texts)):
        if re.fullmatch(r"b[1-9]\d*", name):
            values[name] = b.get(int(name[1:]), 0.0)
    return values


def respond(design: Design, values: dict[str, Any], error: Floats) -> Floats:
    """Return the uncensored response."""
    return formula.evaluate(design.response, values | {"e": error}) + np.zeros(len(error))


def censoring_times(design: Design, values: dict[str, Any], rng: np.random.Generator) -> Floats:
    """Draw the censoring times, before they are scaled to a target rate."""
    assert design.censoring is not None
    noise = draw_noise(design.censoring.distribution, len(values["u"]), rng)
    return formula.evaluate(design.censoring.time, values | {"c": noise}) + np.zeros(len(noise))
