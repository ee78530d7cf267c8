"""What follows from a design: its active columns, and the constants that meet its targets."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from surescreen.arrays import Floats
from surescreen.study import formula, simulate
from surescreen.study.design import Design
from surescreen.study.noise import draw_noise, variance
from surescreen.study.simulate import generator

PROBE_SAMPLES = 512
# A calibration draws every column up to the last that it uses, so late columns get fewer samples.
CALIBRATION_VALUES, FEWEST_SAMPLES, MOST_SAMPLES = 10**7, 40_000, 400_000
# Random coefficients and real columns are drawn anew for each batch.
BATCH_SAMPLES = 2000
BATCH_VALUES = 10**7
# How far from its target a share of the calibration samples may lie
ACCURACY = 0.02

Batch = tuple[dict[str, Any], Floats]


def check_formulas(design: Design) -> None:
    """Try the formulas on a few typical values, and refuse those that cannot work."""
    rng, n = generator("probe"), PROBE_SAMPLES
    b = simulate.draw_coefficients(design, rng)
    if design.effects and design.task == "screening":
        again = (simulate.draw_coefficients(design, rng) for _ in range(10))
        if any(bool(other[k]) != bool(b[k]) for other in again for k in b):
            raise ValueError("effects: which of them are 0 must not be random")
    columns = {k: design.covariates.typical(n, rng) for k in design.columns_used()}
    values = simulate.formula_values(design, b, columns, n)
    if design.r2 and "e" not in formula.variables(design.response):
        raise ValueError("r2: the response has no error e to scale")
    error = draw_noise(design.error, n, rng) * (design.r2 is None)
    if np.isnan(simulate.respond(design, values, error)).any():
        raise ValueError(f"response {design.response!r} is undefined for some samples")
    if design.censoring and design.censoring.rate:
        _ratios(design, values, error, rng)
    elif design.censoring and np.isnan(simulate.censoring_times(design, values, rng)).any():
        raise ValueError(f"censoring.time {design.censoring.time!r} is undefined for some samples")


def active_columns(design: Design) -> list[int]:
    """Find the columns, from 1, that the response depends on, by redrawing each in turn."""
    rng, n = generator("probe"), PROBE_SAMPLES

    def anywhere() -> Floats:
        # Values of every size, so that no threshold in a formula is missed
        return rng.standard_normal(n) * 10 ** rng.uniform(-1, 3, n).clip(0, rng.integers(4, size=n))

    b, error = simulate.draw_coefficients(design, rng), draw_noise(design.error, n, rng)
    named = {column: anywhere() for column in design.columns_in_formulas()}
    values = simulate.formula_values(design, b, named, n) | {"u": anywhere()}
    base = simulate.respond(design, values, error)

    def matters(name: str) -> bool:
        changed = simulate.respond(design, values | {name: anywhere()}, error)
        return not np.allclose(changed, base, 1e-12, 0, equal_nan=True)

    through_index = {column for column, value in b.items() if value} if matters("u") else set()
    return sorted(through_index | {column for column in named if matters(f"x{column}")})


def solve_error_scale(design: Design, rng: np.random.Generator) -> float:
    """Find the factor on e at which the covariates explain the share r2 of the variance."""
    if design.r2 is None or simulate.has_exact_r2(design):
        return 1.0
    batches = [
        (values, draw_noise(design.error, (2, len(values["u"])), rng))
        for values in _batches(design, rng)
    ]
    signals = [simulate.respond(design, values, 0 * errors[0]) for values, errors in batches]
    values, errors = batches[0]
    if np.allclose(simulate.respond(design, values, errors[0]), signals[0] + errors[0]):
        # The error is added, so its variance need not be estimated.
        signal = _centred(signals)
        noise = signal.var() * (1 / design.r2 - 1)
        scale = math.sqrt(noise / variance(design.error))
        parts = [signal[k::4].var() for k in range(4)]
        reached = [part / (part + noise) for part in parts]
    else:
        low, high = -20.0, 20.0
        while high - low > 1e-3:
            middle = (low + high) / 2
            enough = _correlation(_twins(design, batches, math.exp(middle))) > design.r2
            low, high = (middle, high) if enough else (low, middle)
        scale = math.exp(low)
        twins = _twins(design, batches, scale)
        reached = [_correlation(twins[:, k::4]) for k in range(4)]
    if not all(abs(share - design.r2) < 2 * ACCURACY for share in reached):
        raise ValueError(
            f"r2: no scale of the error reliably gives {design.r2}; the response's tails may be "
            "too heavy for its variance to be estimated"
        )
    return scale


def solve_censoring_scale(
    design: Design, rng: np.random.Generator, error_scale: float = 1.0
) -> float:
    """Find the factor on the censoring times that censors the design's target share."""
    if design.censoring is None or design.censoring.rate is None:
        return 1.0
    parts = [
        _ratios(design, values, error_scale * draw_noise(design.error, len(values["u"]), rng), rng)
        for values in _batches(design, rng)
    ]
    ratios, rate = np.concatenate(parts), design.censoring.rate
    scale = float(np.quantile(ratios, 1.0 - rate))
    if not abs((reached := np.mean(ratios > scale)) - rate) < ACCURACY:
        raise ValueError(f"censoring.rate: tied times allow {reached:.3f}, but not {rate}")
    return scale


def _twins(design: Design, batches: list[Batch], scale: float) -> Floats:
    """Two responses to the same covariates, whose correlation is R²."""
    return _centred(
        [
            np.array([simulate.respond(design, values, scale * error) for error in errors])
            for values, errors in batches
        ]
    )


def _centred(batches: list[Floats]) -> Floats:
    """Random coefficients move each batch's mean, which no single replicate sees as variance."""
    with np.errstate(all="ignore"):
        return np.hstack([batch - batch.mean(axis=-1, keepdims=True) for batch in batches])


def _correlation(rows: Floats) -> float:
    with np.errstate(all="ignore"):
        return float(np.asarray(np.corrcoef(rows))[0, 1])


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
    for _ in range(0, min(max(CALIBRATION_VALUES // leading, FEWEST_SAMPLES), MOST_SAMPLES), n):
        columns = simulate.used(design, design.covariates.draw(n, leading, rng))
        yield simulate.formula_values(design, simulate.draw_coefficients(design, rng), columns, n)
