"""What follows from a design: its active columns, and the constants that meet its targets."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from surescreen.arrays import Floats
from surescreen.study import formula, simulate
from surescreen.study.design import Design
from surescreen.study.noise import draw_noise
from surescreen.study.simulate import generator

PROBE_SAMPLES = 256
CALIBRATION_SAMPLES = 400_000
# Random coefficients and real columns are drawn anew for each batch.
BATCH_SAMPLES = 2000
BATCH_VALUES = 10**7


def active_columns(design: Design) -> list[int]:
    """Find the columns, from 1, that the response depends on, by redrawing each in turn.

    This first use of the formulas also refuses those that cannot work.
    """
    rng, n = generator("probe"), PROBE_SAMPLES
    b, error = simulate.draw_coefficients(design, rng), draw_noise(design.error, n, rng)
    named = {column: rng.standard_normal(n) for column in design.columns_in_formulas()}
    index = math.hypot(*b.values()) * rng.standard_normal(n)
    values = simulate.formula_values(design, b, named, n) | {"u": index}
    base = simulate.respond(design, values, error)
    if design.censoring:
        simulate.censoring_times(design, values, rng)
        if design.censoring.rate and design.covariates.gaussian and not design.r2:
            _ratios(design, values, error, rng)
    if design.r2 and "e" not in formula.variables(design.response):
        raise ValueError("r2: the response has no error e to scale")

    def matters(name: str) -> bool:
        changed = simulate.respond(design, values | {name: rng.standard_normal(n)}, error)
        return not np.allclose(changed, base, 1e-12, 0, equal_nan=True)

    through_index = {column for column, value in b.items() if value} if matters("u") else set()
    return sorted(through_index | {column for column in named if matters(f"x{column}")})


def solve_error_scale(design: Design, rng: np.random.Generator) -> float:
    """Find the factor on e at which two responses to the same covariates have correlation r2."""
    if design.r2 is None or simulate.has_exact_r2(design):
        return 1.0
    batches = [
        (values, draw_noise(design.error, (2, len(values["u"])), rng))
        for values in _batches(design, rng)
    ]

    def explained(log_scale: float) -> float:
        pairs = [
            [simulate.respond(design, values, np.exp(log_scale) * error) for error in errors]
            for values, errors in batches
        ]
        with np.errstate(all="ignore"):
            return float(np.asarray(np.corrcoef(np.hstack(pairs)))[0, 1])

    low, high = -20.0, 20.0
    while high - low > 1e-3:
        middle = (low + high) / 2
        low, high = (middle, high) if explained(middle) > design.r2 else (low, middle)
    if not abs(explained(low) - design.r2) < 0.01:
        raise ValueError(f"r2: no scale of the error gives {design.r2} for this response")
    return float(np.exp(low))


def solve_censoring_scale(
    design: Design, rng: np.random.Generator, error_scale: float = 1.0
) -> float:
    """Find the factor on the censoring times that censors the design's target share."""
    if design.censoring is None or design.censoring.rate is None:
        return 1.0
    ratios = [
        _ratios(design, values, error_scale * draw_noise(design.error, len(values["u"]), rng), rng)
        for values in _batches(design, rng)
    ]
    return float(np.quantile(np.concatenate(ratios), 1.0 - design.censoring.rate))


def _ratios(
    design: Design, values: dict[str, Any], error: Floats, rng: np.random.Generator
) -> Floats:
    """A sample is censored when its ratio exceeds the factor on the censoring times."""
    y = simulate.respond(design, values, error)
    censoring = simulate.censoring_times(design, values, rng)
    if not ((y >= 0) & (censoring > 0)).all():
        raise ValueError(
            "censoring.rate needs positive survival and censoring times, such as exp(u + e)"
        )
    return y / censoring


def _batches(design: Design, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    leading = max(design.columns_used(), default=1)
    n = min(max(BATCH_VALUES // leading, 1), BATCH_SAMPLES)
    for _ in range(0, CALIBRATION_SAMPLES, n):
        columns = simulate.used(design, design.covariates.draw(n, leading, rng))
        yield simulate.formula_values(design, simulate.draw_coefficients(design, rng), columns, n)
