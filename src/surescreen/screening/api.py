"""The functions that analysts, and the simulation studies, call."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Integral
from pkgutil import resolve_name
from typing import Any, Literal, get_args

import numpy as np

from surescreen.matrix import as_matrix
from surescreen.outcomes import Outcome, Reading, TimeScale, as_outcome, require_information
from surescreen.screening.catalog import CENSORING_MODEL, METHODS
from surescreen.screening.cutoffs import default_size
from surescreen.screening.procedure import Censoring, Procedure, Sufficient, require_choice
from surescreen.screening.result import ScreenResult
from surescreen.screening.scoring import BlockReader, score_features
from surescreen.screening.selection import Selector

Missing = Literal["error", "pairwise"]

MAX_PAIRED_EVENTS = 10_000
MAX_BERAN_SAMPLES = 50_000


def screen(
    X: Any,
    y: Any,
    event: Any = None,
    *,
    method: str = "auto",
    size: int | None = None,
    fdr: float | None = None,
    permutations: int | None = None,
    stability: int | None = None,
    adjust: Any = None,
    outcome: Reading = "auto",
    sufficient: Sufficient | None = None,
    censoring: Censoring = "km",
    censoring_covariates: Any = None,
    published: bool = False,
    missing: Missing = "error",
    time_scale: TimeScale = "original",
    threads: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> ScreenResult:
    """Rank features by their association with a response or a censored survival time.

    Parameters
    ----------
    X : array-like or DataFrame, shape (n, p)
        Samples in rows. It is not modified.
    y : array-like, shape (n,) or (n, 2)
        The response, or the observed times. Times and status may also come together, as two
        columns or a scikit-survival structured array. pandas input is joined to a DataFrame
        `X` by its index.
    event : array-like, shape (n,), optional
        Status of each time, coded 0/1, 1/2 or False/True; the larger code is the event.
    method : str
        A name from docs/methods.md. "auto" takes the default for the kind of outcome.
    size : int, optional
        How many features to keep; by default floor(n / ln n).
    sufficient : {"one-stage", "two-stage"}, optional
        Fill the last 5% of the places with the features that depend most on all the others.
    censoring : {"km", "km-sliced", "cox", "beran"}
        How methods that weight samples estimate the chance of being uncensored.
    censoring_covariates : sequence, optional
        For "cox" and "beran", the columns of `X` that censoring depends on, by name, or by
        position for an array. By default they are screened for.
    published : bool
        Use the method exactly as published, even where that depends on a feature's sign or
        units, or on the unit of time. The default forms do not.
    missing : {"error", "pairwise"}
        "pairwise" scores each feature on the samples where it is present.
    time_scale : {"original", "transformed"}
        Negative times are an error unless they are declared to be transformed.
    threads : int, optional
        By default OMP_NUM_THREADS, or else all available cores. Results do not depend on it.

    Returns
    -------
    ScreenResult

    Raises
    ------
    ValueError
        If the input cannot be used; the message names the column, sample or argument.

    References
    ----------
    Fan and Lv (2008), Sure independence screening for ultrahigh dimensional feature space,
    J. R. Stat. Soc. B 70, 849-911.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(200, 1000))
    >>> screen(X, X[:, 3] + X[:, 7] ** 2, size=2).selected
    array([3, 7])
    """
    if any(option is not None for option in (fdr, permutations, stability, adjust)):
        raise NotImplementedError("fdr, permutations, stability and adjust")
    procedures = {method: Procedure(method, published, sufficient, censoring, censoring_covariates)}
    return screen_many(
        X,
        y,
        event,
        procedures=procedures,
        size=size,
        outcome=outcome,
        missing=missing,
        time_scale=time_scale,
        threads=threads,
    )[method]


def screen_many(
    X: Any,
    y: Any,
    event: Any = None,
    *,
    procedures: Mapping[str, Procedure],
    size: int | None = None,
    outcome: Reading = "auto",
    missing: Missing = "error",
    time_scale: TimeScale = "original",
    threads: int | None = None,
) -> dict[str, ScreenResult]:
    """Screen the same data in several ways, doing the work that they share only once.

    Parameters
    ----------
    procedures : mapping of str to Procedure
        Each way to screen, under a label of your choice.
    X, y, event, size, missing, time_scale, threads
        As in `screen`.

    Returns
    -------
    dict of str to ScreenResult
        By label; each equals what `screen` returns for that procedure.
    """
    for name, count in (("size", size), ("threads", threads)):
        if count is not None and (
            isinstance(count, bool) or not isinstance(count, Integral) or count < 1
        ):
            raise ValueError(f"{name} must be a whole number of at least 1, not {count!r}")
    require_choice("missing", missing, get_args(Missing))
    matrix = as_matrix(X)
    options: dict[str, Any] = {"by_id": matrix.has_ids, "time_scale": time_scale}
    read = as_outcome(y, event, matrix.samples, outcome=outcome, **options)
    named = [METHODS.get(str(each.method).lower()) for each in procedures.values()]
    two_numbers = read.labels and len(read.labels) == 2 and not isinstance(read.labels[0], str)
    if outcome == "auto" and two_numbers and any(m and "classes" not in m.outcomes for m in named):
        read = as_outcome(y, event, matrix.samples, **options)
    return _screen(matrix, read, procedures, size, missing, threads)


def _screen(
    matrix: Any,
    outcome: Outcome,
    procedures: Mapping[str, Procedure],
    size: int | None,
    missing: Missing,
    threads: int | None,
) -> dict[str, ScreenResult]:
    require_information(outcome)
    labels, outcome = outcome.labels, outcome.anonymous()
    resolved = {label: procedure.resolve(outcome.kind) for label, procedure in procedures.items()}
    for procedure in resolved.values():
        _require_feasible(procedure, outcome, missing)

    models = {each.censoring_model: each for each in resolved.values() if each.models_censoring}
    fits = {
        model: resolve_name(CENSORING_MODEL)(matrix, outcome, procedure, threads)
        for model, procedure in models.items()
    }
    curves = {model: curve for model, (curve, _) in fits.items() if curve}
    marginals = [replace(procedure, sufficient=None) for procedure in resolved.values()]
    scores = score_features(matrix, outcome, marginals, curves, missing == "pairwise", threads)
    size = size or default_size(len(outcome.values))
    selector = Selector(BlockReader(matrix, outcome, curves), scores, size, threads)
    return {
        label: ScreenResult(
            method=procedure.method,
            features=matrix.features,
            outcome=outcome.kind,
            classes=labels,
            direction=np.zeros(len(matrix.features), np.int8),
            event_coding=outcome.coding,
            censoring=fits[procedure.censoring_model][1] if procedure.models_censoring else None,
            **selector.select(procedure),
        )
        for label, procedure in resolved.items()
    }


def _require_feasible(procedure: Procedure, outcome: Outcome, missing: Missing) -> None:
    if missing == "pairwise" and (procedure.sufficient or METHODS[procedure.method].joint):
        name = "sufficient=" if procedure.sufficient else repr(procedure.method)
        raise ValueError(f"{name} weighs features jointly, so it cannot use missing='pairwise'")
    n, events = len(outcome.event), int(outcome.event.sum())
    if procedure.sufficient and events > MAX_PAIRED_EVENTS:
        raise ValueError(
            f"sufficient= holds matrices of all pairs of events, so it takes at most "
            f"{MAX_PAIRED_EVENTS:,} events (or uncensored samples), not {events:,}"
        )
    if procedure.censoring == "beran" and n > MAX_BERAN_SAMPLES:
        raise ValueError(
            f"censoring='beran' estimates a curve for each sample, so it takes at most "
            f"{MAX_BERAN_SAMPLES:,} samples, not {n:,}"
        )
