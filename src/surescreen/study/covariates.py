"""The laws of the covariates.

Each draws an array of shape (p, n), one covariate to a row. Except for real data, the law of the
first rows does not depend on p.
"""

import math
from pkgutil import resolve_name
from statistics import NormalDist
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, model_validator

from surescreen.arrays import Floats
from surescreen.study.model import Model
from surescreen.study.noise import draw_noise, variance
from surescreen.study.values import (
    Column,
    CommonCorrelation,
    Correlation,
    Count,
    Distribution,
    Positive,
    Share,
)

REAL_MATRIX = "surescreen.study.sources:real_matrix"


class Law(Model):
    """What the laws have in common."""

    @property
    def gaussian(self) -> bool:
        """Whether a row is a linear map of independent standard normal values."""
        return False

    @property
    def has_variance(self) -> bool:
        return True

    def columns_named(self) -> list[int]:
        """The columns, from 1, that must exist."""
        return []

    def typical(self, n: int, rng: np.random.Generator) -> Floats:
        """Values like those of one covariate, cheap enough to check a config with."""
        return rng.standard_normal(n)

    def draw(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        raise NotImplementedError

    def loadings(self, b: Floats) -> Floats:
        """For a Gaussian law, x'b as a combination of those independent values."""
        raise NotImplementedError


class Correlated(Law):
    """Normal covariates, or multivariate t."""

    df: Positive | None = None
    """If given, each sample is rescaled so that the law is t with these degrees of freedom."""

    @property
    def gaussian(self) -> bool:
        return self.df is None

    @property
    def has_variance(self) -> bool:
        return self.df is None or self.df > 2

    def draw(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        columns = self._normal(n, p, rng)
        if self.df is not None:
            columns *= np.sqrt(self.df / rng.chisquare(self.df, n))
        return columns

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        raise NotImplementedError


class Independent(Law):
    """Independent covariates."""

    law: Literal["independent"]
    distribution: Distribution = "normal"

    @property
    def gaussian(self) -> bool:
        return self.distribution == "normal"

    @property
    def has_variance(self) -> bool:
        return variance(self.distribution) < math.inf

    def typical(self, n: int, rng: np.random.Generator) -> Floats:
        return draw_noise(self.distribution, n, rng)

    def draw(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        return draw_noise(self.distribution, (p, n), rng)

    def loadings(self, b: Floats) -> Floats:
        return b


class Autoregressive(Correlated):
    """Standard normal covariates, of which j and k have correlation rho^|j - k|."""

    law: Literal["ar"]
    rho: Correlation

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        return _autoregress(rng.standard_normal((p, n)), self.rho)

    def loadings(self, b: Floats) -> Floats:
        # The same recursion, run backwards, sums the coefficients that each innovation reaches.
        fresh, backwards = math.sqrt(1 - self.rho**2), b[::-1, np.newaxis].copy()
        backwards[0] *= fresh
        loadings = _autoregress(backwards, self.rho)[::-1, 0]
        loadings[0] /= fresh
        return loadings


class Compound(Correlated):
    """Standard normal covariates, any two with correlation rho."""

    law: Literal["compound"]
    rho: CommonCorrelation

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        return _around(rng.standard_normal(n), p, self.rho, rng)

    def loadings(self, b: Floats) -> Floats:
        return np.append(math.sqrt(1 - self.rho) * b, math.sqrt(self.rho) * b.sum())


class Blocks(Correlated):
    """Standard normal covariates with correlation rho within each run of `size` columns."""

    law: Literal["blocks"]
    rho: CommonCorrelation
    size: Count

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        common = rng.standard_normal((-(-p // self.size), n))
        return _around(common[np.arange(p) // self.size], p, self.rho, rng)

    def loadings(self, b: Floats) -> Floats:
        sums = np.add.reduceat(b, np.arange(0, len(b), self.size))
        return np.append(math.sqrt(1 - self.rho) * b, math.sqrt(self.rho) * sums)


class Hub(Correlated):
    """Standard normal covariates with correlation rho, and sqrt(rho) with the hub column."""

    law: Literal["hub"]
    rho: Share
    column: Column

    def columns_named(self) -> list[int]:
        return [self.column]

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        columns = _around(hub := rng.standard_normal(n), p, self.rho, rng)
        columns[self.column - 1 : self.column] = hub
        return columns

    def loadings(self, b: Floats) -> Floats:
        loadings, own = math.sqrt(1 - self.rho) * b, b[self.column - 1]
        loadings[self.column - 1] = own + math.sqrt(self.rho) * (b.sum() - own)
        return loadings


class Proxies(Correlated):
    """The first `count` covariates are (Z_j + W_j) / sqrt(2), the rest (Z_j + their Zs) / 2."""

    law: Literal["proxies"]
    count: Column

    def columns_named(self) -> list[int]:
        return [self.count]

    def _normal(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        columns = rng.standard_normal((p, n))
        first, rest = columns[: self.count], columns[self.count :]
        rest += first.sum(axis=0)
        rest /= 2
        first += rng.standard_normal(first.shape)
        first /= math.sqrt(2)
        return columns

    def loadings(self, b: Floats) -> Floats:
        first, rest = b[: self.count] / math.sqrt(2), b[self.count :] / 2
        return np.concatenate([first + rest.sum(), rest, first])


class Genotypes(Law):
    """Counts 0, 1 or 2 of an allele, from two haplotypes that threshold an AR(rho) sequence."""

    law: Literal["genotypes"]
    frequency: Share = 0.3
    rho: Correlation = 0.0

    def typical(self, n: int, rng: np.random.Generator) -> Floats:
        return rng.binomial(2, self.frequency, n).astype(np.float64)

    def draw(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        latent = _autoregress(rng.standard_normal((p, 2 * n)), self.rho)
        carried = latent < NormalDist().inv_cdf(self.frequency)
        return np.add(carried[:, :n], carried[:, n:], dtype=np.float64)


class Real(Law):
    """Standardised rows of a real matrix. Each replicate takes its own rows and columns."""

    law: Literal["real"]
    survset: str | None = None
    """The name of a data set of the SurvSet package."""
    file: str | None = None
    """Or a file with samples in rows."""

    @model_validator(mode="after")
    def _one_source(self) -> "Real":
        if (self.survset is None) == (self.file is None):
            raise ValueError("give either survset or file")
        return self

    def shuffled(self, p: int, rng: np.random.Generator) -> Floats:
        """Return p of the features for all samples, both in random order."""
        matrix = resolve_name(REAL_MATRIX)(self.survset, self.file)
        if p > len(matrix):
            raise ValueError(f"p is {p}, but the matrix has {len(matrix)} features that vary")
        chosen = matrix[rng.choice(len(matrix), p, replace=False)]
        return chosen.take(rng.permutation(matrix.shape[1]), axis=1)

    def draw(self, n: int, p: int, rng: np.random.Generator) -> Floats:
        """Draw with replacement, as a calibration needs more rows than there are."""
        columns = self.shuffled(p, rng)
        return columns[:, rng.integers(columns.shape[1], size=n)]


Covariates = Annotated[
    Independent | Autoregressive | Compound | Blocks | Hub | Proxies | Genotypes | Real,
    Field(discriminator="law"),
]


def _around(common: Floats, p: int, rho: float, rng: np.random.Generator) -> Floats:
    columns = rng.standard_normal((p, common.shape[-1]))
    columns *= math.sqrt(1 - rho)
    columns += math.sqrt(rho) * common
    return columns


def _autoregress(noise: Floats, rho: float) -> Floats:
    from surescreen.kernels.recursions import autoregress

    autoregress(noise, rho)
    return noise
