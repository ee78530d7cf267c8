"""A replicate of a prediction study: how much of new responses does each method explain?"""

from typing import Any

import numpy as np

from surescreen.averaging.api import fit_many
from surescreen.averaging.result import Fit
from surescreen.study.attempts import SHARED_OPTIONS, Methods
from surescreen.study.design_file import DesignFile
from surescreen.study.held_out import HeldOut
from surescreen.study.own import OwnMethod
from surescreen.study.replicates import Measurements
from surescreen.study.simulate import Sample


def measure(
    scenario: DesignFile, number: int, sample: Sample, methods: Methods
) -> dict[str, Measurements]:
    """Return each method's out-of-sample R², and its steps and their path where it has them."""
    test = HeldOut(scenario.design, sample, scenario.stream(number, "test"))
    measured, alike = {}, dict[tuple[Any, ...], dict[str, Any]]()
    for label, fields in methods.items():
        options = dict(fields["options"])
        if "function" in fields:
            model = OwnMethod(**fields)(sample.X, sample.y, rng=scenario.stream(number, "method"))
            measured[label] = {"r2": _judge_own(model, test, scenario.design.p)}
        else:
            shared = tuple(options.pop(name, default) for name, default in SHARED_OPTIONS.items())
            alike.setdefault(shared, {})[label] = (fields["method"], options)
    for (intercept, variant), members in alike.items():
        seed = int(scenario.stream(number, "method", str(variant)).integers(2**63))
        fits = fit_many(sample.X, sample.y, members, intercept=intercept, seed=seed)
        measured |= {label: _judge(fit, test) for label, fit in fits.items()}
    return measured


def _judge(fit: Fit, test: HeldOut) -> Measurements:
    measured: Measurements = {"r2": test.of_coefficients(fit.coef, fit.intercept)}
    if fit.steps is not None:
        measured["steps"] = fit.steps
    if path := fit.path:
        measured["path_AOR"] = list(map(test.of_coefficients, path.coef, path.intercept))
        measured["path_largest_fit"] = path.largest_fit.tolist()
    return measured


def _judge_own(model: Any, test: HeldOut, p: int) -> float:
    if hasattr(model, "predict") or callable(model):
        return test.of_function(getattr(model, "predict", model))
    if not (isinstance(model, tuple) and len(model) == 2 and np.shape(model[0]) == (p,)):
        raise TypeError(
            f"return ({p} coefficients, intercept), a function of new X, or an object with predict"
        )
    return test.of_coefficients(np.asarray(model[0], np.float64), float(model[1]))
