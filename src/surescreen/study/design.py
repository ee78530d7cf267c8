"""How one scenario's data arise, as written in YAML."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from surescreen.outcomes import Kind
from surescreen.study import formula
from surescreen.study.covariates import REAL_MATRIX, Covariates, Independent, Real
from surescreen.study.model import Model
from surescreen.study.noise import variance
from surescreen.study.values import Column, Count, Distribution, Number, Share

Task = Literal["screening", "prediction"]
# What a job of each task loads to measure a replicate
MEASURES = {
    "screening": "surescreen.study.screening:measure",
    "prediction": "surescreen.study.averaging:measure",
}
MAX_VALUES = 10**9


class Effects(Model):
    """A run of coefficients that follow one formula."""

    count: Count
    value: str = "1"
    """A formula of the effect's number j, a standard normal z and a random sign s. Each
    replicate draws z and s anew."""
    every: Count = 1
    """The effects are in columns 1, 1 + every, 1 + 2 every, ..."""

    def columns(self) -> range:
        return range(1, 1 + self.count * self.every, self.every)


class Censoring(Model):
    """Censoring times. The response is then a survival time."""

    distribution: Distribution = "uniform"
    """The law of the noise c, in its standard form."""
    time: str = "c"
    """The censoring time, as a formula of c, the covariates and the parameters."""
    rate: Share | None = None
    """If given, the censoring time is multiplied by the constant that censors this share."""


class Design(Model):
    """The law of one replicate's data. A scenario merges several partial designs into one."""

    task: Task = "screening"
    """Whether methods rank the covariates, or predict the response of new samples."""
    n: Annotated[int, Field(ge=3)] = 200
    """Samples."""
    p: Annotated[int, Field(ge=1)] = 1000
    """Covariates."""
    parameters: dict[str, float] = {}
    """Named numbers for use in formulas, besides n and p."""
    covariates: Covariates = Independent(law="independent")
    coefficients: dict[Column, Number] = {}
    """The non-zero b_j by column, counted from 1."""
    effects: Effects | None = None
    """More coefficients, by a formula."""
    error: Distribution = "normal"
    """The law of e, in its standard form."""
    r2: Share | None = None
    """If given, e is scaled so that the covariates explain this share of the variance."""
    response: str = "u + e"
    """A formula of x1, x2, ..., b1, b2, ..., the index u = x'b, e and the parameters."""
    classes: bool = False
    """Whether the response's values are class labels."""
    censoring: Censoring | None = None
    permuted: bool = False
    """Shuffle the outcomes among the samples, as a negative control."""
    watch: list[Column] = []
    """Inactive columns, such as decoys, whose chance of being kept is recorded too."""
    size: Count | None = None
    """How many features a screen keeps; by default floor(n / ln n)."""
    ties: Literal["lot", "first"] = "lot"
    """Whether equal scores are ordered by lot, or go to the earlier column as in the papers."""
    test_size: Annotated[int, Field(ge=3, le=10**6)] = 2000
    """New samples on which a prediction is judged."""

    @model_validator(mode="after")
    def _formulas_parse(self) -> Self:
        self.columns_in_formulas()
        if self.effects:
            formula.variables(self.effects.value)
        for name in self.parameters:
            if re.fullmatch(r"[xb]\d+|[uecnpjzs]|pi", name) or name in formula.FUNCTIONS:
                raise ValueError(f"parameter {name!r} would hide a name that formulas use")
        return self

    @property
    def outcome(self) -> Kind:
        return "survival" if self.censoring else "classes" if self.classes else "continuous"

    def constants(self) -> dict[str, float]:
        """The numbers that every formula of this design may use."""
        return {"n": float(self.n), "p": float(self.p), **self.parameters}

    def columns_in_formulas(self) -> set[int]:
        """The columns, from 1, that the response or the censoring time names."""
        names = formula.variables(self.response)
        if self.censoring:
            names |= formula.variables(self.censoring.time)
        return {int(name[1:]) for name in names if re.fullmatch(r"x[1-9]\d*", name)}

    def columns_used(self) -> list[int]:
        """The columns, from 1, that have a coefficient or stand in a formula."""
        effects = self.effects.columns() if self.effects else ()
        return sorted({*self.columns_in_formulas(), *self.coefficients, *effects})

    def files(self) -> list[str]:
        """The user's files that the data come from."""
        law = self.covariates
        return [law.file] if isinstance(law, Real) and law.file else []

    def functions(self) -> list[str]:
        """The functions that drawing the data loads by name."""
        return [REAL_MATRIX] if isinstance(self.covariates, Real) else []


def merge_designs(parts: list[Design]) -> Design:
    """Let each part replace the keys that it sets, then evaluate the formulas for numbers."""
    fields: dict[str, Any] = {}
    for part in parts:
        given = part.model_dump(include=part.model_fields_set & Design.model_fields.keys())
        fields |= given | {"parameters": fields.get("parameters", {}) | part.parameters}
    design = Design.model_validate(fields, context=Design.model_validate(fields).constants())
    _require_coherent(design)
    return design


def _require_coherent(design: Design) -> None:
    if design.n * design.p > MAX_VALUES:
        raise ValueError(f"n * p must be at most {MAX_VALUES:,}")
    named = [*design.columns_in_formulas(), *design.coefficients, *design.watch]
    named += design.covariates.columns_named()
    named += design.effects.columns()[-1:] if design.effects else ()
    if beyond := [column for column in named if column > design.p]:
        raise ValueError(f"column x{beyond[0]} is used, but p is {design.p}")
    if design.classes and design.censoring:
        raise ValueError("classes: class labels cannot be censored")
    if design.task == "prediction" and design.outcome != "continuous":
        raise ValueError("task: prediction needs a response without censoring or classes")
    if design.r2 and not (variance(design.error) < math.inf and design.covariates.has_variance):
        raise ValueError("r2: the error and the covariates must have a finite variance")
