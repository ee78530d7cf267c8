"""From a method's entry in a study to what a job needs to run it."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from surescreen.arrays import listing
from surescreen.averaging.catalog import PREDICTORS
from surescreen.outcomes import Kind
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure
from surescreen.study.config import Method
from surescreen.study.design import Task

ENTRY_POINTS = "surescreen.methods"
_SCREENING_KEYS = {"published", "sufficient", "censoring", "censoring_covariates"}


@dataclass(frozen=True)
class Resolved:
    """The `fields` that a job receives, and the `functions` that it then loads by name."""

    fields: dict[str, Any]
    functions: list[str]
    summary: str

    @property
    def is_own(self) -> bool:
        return "function" in self.fields


def resolve(method: Method, task: Task, outcome: Kind) -> Resolved:
    """Check that a method suits the task and the outcome."""
    name = (method.method or "").lower()
    known = name in ("auto", *METHODS, *PREDICTORS)
    function = method.function or (None if known else _installed().get(name))
    if (function or task == "prediction") and (keys := method.model_fields_set & _SCREENING_KEYS):
        raise ValueError(f"{listing(sorted(keys))} applies only to the library's screening methods")
    if function:
        fields = {"function": function, "options": method.options}
        return Resolved(fields, [function], f"The function {function}")
    if task == "prediction":
        if name not in PREDICTORS:
            raise ValueError(
                f"method {method.method!r} is no predictor; choose from {listing(PREDICTORS, 20)}"
            )
        predictor = PREDICTORS[name]
        fields = {"method": name, "options": method.options}
        return Resolved(fields, [predictor.function], predictor.summary)
    if method.options:
        raise ValueError("options apply only to predictors and to your own functions")
    named = method.censoring_covariates
    positions = None if named is None else tuple(column - 1 for column in named)
    procedure = Procedure(
        method.method or "", method.published, method.sufficient, method.censoring, positions
    ).resolve(outcome)
    return Resolved(asdict(procedure), procedure.functions(), METHODS[procedure.method].summary)


@cache
def _installed() -> dict[str, str]:
    return {point.name.lower(): point.value for point in entry_points(group=ENTRY_POINTS)}
