"""How one scenario's data arise, as written in YAML."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    PlainSerializer,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from surescreen.study import formula
from surescreen.study.model import Model


def _number_or_formula(
    value: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo
) -> Any:
    """A formula waits as text until a scenario's parameters come as the validation context."""
    if not isinstance(value, str):
        return check(value)
    if info.context is None and formula.variables(value):
        return value
    return check(float(formula.evaluate(value, info.context or {})))


_FORMULA = (
    WrapValidator(_number_or_formula),
    PlainSerializer(lambda value: value, return_type=Any),
    WithJsonSchema({"type": ["number", "string"]}),
)
Number = Annotated[float, *_FORMULA]
Positive = Annotated[float, Field(gt=0), *_FORMULA]
Share = Annotated[float, Field(gt=0, lt=1), *_FORMULA]
Correlation = Annotated[float, Field(gt=-1, lt=1), *_FORMULA]
Count = Annotated[int, Field(ge=1), *_FORMULA]
Column = Annotated[int, Field(ge=1)]

Distribution = Literal["normal", "cauchy", "exponential", "uniform"]
MAX_VALUES = 10**9


class Independent(Model):
    """Independent covariates."""

    law: Literal["independent"]
    distribution: Distribution = "normal"


class Autoregressive(Model):
    """Standard normal covariates, of which j and k have correlation rho^|j - k|."""

    law: Literal["ar"]
    rho: Correlation


class Hub(Model):
    """Standard normal covariates with correlation rho, and sqrt(rho) with the hub column."""

    law: Literal["hub"]
    rho: Share
    column: Column


Covariates = Annotated[Independent | Autoregressive | Hub, Field(discriminator="law")]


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

    n: Annotated[int, Field(ge=3)] = 200
    """Samples."""
    p: Annotated[int, Field(ge=1)] = 1000
    """Covariates."""
    parameters: dict[str, float] = {}
    """Named numbers for use in formulas, besides n and p."""
    covariates: Covariates = Independent(law="independent")
    coefficients: dict[Column, Number] = {}
    """The non-zero b_j by column, counted from 1."""
    error: Distribution = "normal"
    """The law of e, in its standard form."""
    response: str = "u + e"
    """A formula of x1, x2, ..., b1, b2, ..., the index u = x'b, e and the parameters."""
    censoring: Censoring | None = None
    watch: list[Column] = []
    """Inactive columns, such as decoys, whose chance of being kept is recorded too."""
    size: Count | None = None
    """How many features a screen keeps; by default floor(n / ln n)."""

    @model_validator(mode="after")
    def _formulas_parse(self) -> Self:
        self.columns_used()
        for name in self.parameters:
            if re.fullmatch(r"[xb]\d+|[uecnp]|pi", name) or name in formula.FUNCTIONS:
                raise ValueError(f"parameter {name!r} would hide a name that formulas use")
        return self

    def constants(self) -> dict[str, float]:
        """The numbers that every formula of this design may use."""
        return {"n": float(self.n), "p": float(self.p), **self.parameters}

    def columns_used(self) -> list[int]:
        """The columns, from 1, that have a coefficient or stand in a formula."""
        names = formula.variables(self.response)
        if self.censoring:
            names |= formula.variables(self.censoring.time)
        named = {int(name[1:]) for name in names if re.fullmatch(r"x[1-9]\d*", name)}
        return sorted(named | self.coefficients.keys())


def merge_designs(parts: list[Design]) -> Design:
    """Let each part replace the keys that it sets, then evaluate the formulas for numbers."""
    fields: dict[str, Any] = {}
    for part in parts:
        given = part.model_dump(include=part.model_fields_set & Design.model_fields.keys())
        fields |= given | {"parameters": fields.get("parameters", {}) | part.parameters}
    design = Design.model_validate(fields, context=Design.model_validate(fields).constants())
    hub = [design.covariates.column] if isinstance(design.covariates, Hub) else []
    if beyond := [k for k in (*design.columns_used(), *design.watch, *hub) if k > design.p]:
        raise ValueError(f"column x{beyond[0]} is used, but p is {design.p}")
    if design.n * design.p > MAX_VALUES:
        raise ValueError(f"n * p must be at most {MAX_VALUES:,}")
    return design
