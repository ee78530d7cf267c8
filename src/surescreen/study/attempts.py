"""Run methods so that one which fails is counted, and spoils none of the others."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

Result = TypeVar("Result")
Methods = Mapping[str, Mapping[str, Any]]
# Options of every predictor, with their defaults. Predictors that agree in them run together.
SHARED_OPTIONS = {"intercept": True, "seed": 0}


def attempt(
    run: Callable[[Methods], dict[str, Result]], methods: Methods
) -> tuple[dict[str, Result], dict[str, str]]:
    """Return the results and the errors, by label. Methods run together unless one fails."""
    try:
        return run(methods), {}
    except Exception as error:
        # These say something about the machine, not about the data, so they must not be cached.
        if isinstance(error, MemoryError | ImportError) or getattr(error, "errno", None):
            raise
        if len(methods) == 1:
            return {}, dict.fromkeys(methods, f"{type(error).__name__}: {error}")
    results: dict[str, Result] = {}
    errors: dict[str, str] = {}
    for label, fields in methods.items():
        result, failure = attempt(run, {label: fields})
        results, errors = results | result, errors | failure
    return results, errors
