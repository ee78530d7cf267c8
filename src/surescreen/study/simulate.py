"""Draw data from a design."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.study import formula
from surescreen.study.design import Autoregressive, Covariates, Design, Distribution, Hub, Independent

CALIBRATION_SAMPLES = 400_000


@dataclass(frozen=True)
class Sample:
    """One replicate: X, shape (n, p), the response or observed time, and the status if any."""

    X: Floats
    y: Floats
    event: Flags | None


def generator(*identity: int | str) -> np.random.Generator:
    """Return the random stream that belongs to an identity, such as (seed, scenario, replicate)."""
    digest = hashlib.sha256(repr(identity).encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(digest)))


def draw(design: Design, rng: np.random.Generator, censoring_scale: float = 1.0) -> Sample:
    """Draw one replicate."""
    columns = draw_covariates(design.covariates, design.n, design.p, rng)
    y, censoring = _outcomes(design, _used(design, columns), design.n, rng)
    if censoring is None:
        return Sample(columns.T, y, None)
    censoring = censoring * censoring_scale
    return Sample(columns.T, np.minimum(y, censoring), y <= censoring)


def draw_covariates(law: Covariates, n: int, p: int, rng: np.random.Generator) -> Floats:
    """Draw covariates, one to a row: shape (p, n). The first rows' law does not depend on p."""
    match law:
        case Independent():
            return draw_noise(law.distribution, (p, n), rng)
        case Autoregressive():
            from surescreen.kernels.recursions import autoregress

            columns = rng.standard_normal((p, n))
            autoregress(columns, law.rho)
            return columns
        case Hub():
            hub, columns = rng.standard_normal(n), rng.standard_normal((p, n))
            columns *= np.sqrt(1 - law.rho)
            columns += np.sqrt(law.rho) * hub
            columns[law.column - 1 : law.column] = hub
            return columns


def draw_noise(distribution: Distribution, shape: Any, rng: np.random.Generator) -> Floats:
    """Draw independent values from a distribution in its standard form."""
    if distribution == "uniform":
        return rng.random(shape)
    return getattr(rng, f"standard_{distribution}")(shape)


def active_columns(design: Design) -> list[int]:
    """Find the columns, from 1, that the response depends on, by redrawing each in turn."""
    n = 256
    rng = generator("probe")
    columns = {column: rng.standard_normal(n) for column in design.columns_used()}

    def response(columns: Mapping[int, Floats]) -> Floats:
        return _outcomes(design, columns, n, generator("probe", "noise"))[0]

    base = response(columns)
    return [
        column
        for column in columns
        if not np.allclose(
            response(columns | {column: rng.standard_normal(n)}), base, 1e-12, 0, equal_nan=True
        )
    ]


def solve_censoring_scale(design: Design, rng: np.random.Generator) -> float:
    """Find the factor on the censoring times that censors the design's target share."""
    if design.censoring is None or design.censoring.rate is None:
        return 1.0
    leading = max(design.columns_used(), default=1)
    step = min(max(10**7 // leading, 1), CALIBRATION_SAMPLES)
    ratios = []
    for _ in range(0, CALIBRATION_SAMPLES, step):
        columns = draw_covariates(design.covariates, step, leading, rng)
        y, censoring = _outcomes(design, _used(design, columns), step, rng)
        assert censoring is not None
        if not ((y >= 0) & (censoring > 0)).all():
            raise ValueError("censoring.rate needs positive survival and censoring times")
        ratios.append(y / censoring)
    # A sample is censored when its ratio exceeds the factor.
    return float(np.quantile(np.concatenate(ratios), 1.0 - design.censoring.rate))


def _used(design: Design, columns: Floats) -> dict[int, Floats]:
    return {column: columns[column - 1] for column in design.columns_used()}


def _outcomes(
    design: Design, columns: Mapping[int, Floats], n: int, rng: np.random.Generator
) -> tuple[Floats, Floats | None]:
    """Return the uncensored response, and the censoring times before scaling."""
    terms = (value * columns[column] for column, value in sorted(design.coefficients.items()))
    values: dict[str, Any] = design.constants() | {"u": sum(terms, np.zeros(n))}
    values |= {f"x{column}": column_values for column, column_values in columns.items()}

    def evaluate(text: str, **noise: Floats) -> Floats:
        named = [name for name in formula.variables(text) if re.fullmatch(r"b[1-9]\d*", name)]
        coefficients = {name: design.coefficients.get(int(name[1:]), 0.0) for name in named}
        return formula.evaluate(text, values | coefficients | noise) + np.zeros(n)

    y = evaluate(design.response, e=draw_noise(design.error, n, rng))
    if design.censoring is None:
        return y, None
    return y, evaluate(design.censoring.time, c=draw_noise(design.censoring.distribution, n, rng))
