"""Fit a linear predictor: checks, centring and scaling, done once around every method."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from numbers import Integral
from pkgutil import resolve_name
from typing import Any

import numpy as np

from surescreen.arrays import listing, require_choice, require_flag
from surescreen.averaging.catalog import PREDICTORS
from surescreen.averaging.problem import Estimate, Problem
from surescreen.averaging.result import Fit
from surescreen.averaging.scaling import Scaled

Seed = int | np.random.Generator


def fit(
    X: Any, y: Any, *, method: str = "sma", intercept: bool = True, seed: Seed = 0, **options: Any
) -> Fit:
    """Fit a linear predictor of `y`, from any number of features.

    Predictions do not depend on the features' units, nor on their offsets if there is an
    intercept. Constant features get coefficient 0 and do not count towards p.

    Parameters
    ----------
    X : array-like or DataFrame, shape (n, p)
        Samples in rows.
    y : array-like, shape (n,)
        The response. A Series is joined to a DataFrame by its index.
    method : str
        A name in `surescreen.averaging.catalog.PREDICTORS`.
    intercept : bool
        Whether to centre X and y first.
    seed : int or numpy.random.Generator
        For the methods that draw random numbers.
    **options
        The keyword arguments of the method's function, such as `max_steps` for "sma".

    Returns
    -------
    Fit

    References
    ----------
    Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear
    regression models, supplementary materials.

    Examples
    --------
    >>> model = fit([[1, 0], [2, 1], [3, 1], [4, 0]], [3, 5, 7, 9])
    >>> model.predict([[10, 1]]).round(6)
    array([21.])
    """
    return fit_many(X, y, {method: (method, options)}, intercept=intercept, seed=seed)[method]


def fit_many(
    X: Any,
    y: Any,
    methods: Mapping[str, tuple[str, Mapping[str, Any]]],
    *,
    intercept: bool = True,
    seed: Seed = 0,
) -> dict[str, Fit]:
    """Fit several predictors to the same data, which is checked and scaled only once.

    Parameters
    ----------
    X, y, intercept
        As for `fit`.
    methods : mapping
        A method's name and its options, by label.
    seed : int or numpy.random.Generator
        Each method starts afresh from an integer. A generator is drawn from in turn.

    Returns
    -------
    dict of Fit, by label
    """
    require_flag("intercept", intercept)
    if not isinstance(seed, np.random.Generator) and not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(f"seed must be a whole number of at least 0 or a Generator, not {seed!r}")
    for method, options in methods.values():
        _check_option_names(method, options)
    data = Scaled(X, y, bool(intercept))
    fits = {}
    for label, (method, options) in methods.items():
        problem = Problem(data.Z, data.y, bool(intercept), np.random.default_rng(seed))
        fits[label] = data.restore(method, _load(method)(problem, **options))
    return fits


@cache
def option_names(method: str) -> tuple[str, ...]:
    """Return the names of the options that a method takes."""
    return tuple(inspect.signature(_load(method)).parameters)[1:]


def _check_option_names(method: str, options: Mapping[str, Any]) -> None:
    known = option_names(method)
    if unknown := [name for name in options if name not in known]:
        raise ValueError(
            f"method {method!r} has no option {listing(unknown)}; "
            f"it takes {listing(known, len(known)) or 'none'}"
        )


def _load(method: str) -> Callable[..., Estimate]:
    require_choice("method", method, tuple(PREDICTORS))
    return resolve_name(PREDICTORS[method].function)
