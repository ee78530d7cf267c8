"""The types of the values in a design, which may be numbers or formulas of its parameters."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from surescreen.study import formula, noise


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
CommonCorrelation = Annotated[float, Field(ge=0, lt=1), *_FORMULA]
Count = Annotated[int, Field(ge=1), *_FORMULA]
Column = Annotated[int, Field(ge=1)]
Distribution = Annotated[
    str,
    AfterValidator(noise.require_known),
    WithJsonSchema({"type": "string", "pattern": f"^({noise.NAMES})$"}),
]
