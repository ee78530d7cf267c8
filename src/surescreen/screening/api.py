"""The functions that analysts, and the simulation studies, call."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Literal

from surescreen.matrix import as_matrix
from surescreen.outcomes import TimeScale, as_outcome, require_information
from surescreen.screening.cutoffs import default_size, rank
from surescreen.screening.procedure import Procedure
from surescreen.screening.result import ScreenResult
from surescreen.screening.scoring import score_features

Missing = Literal["error", "pairwise"]


def screen(
    X: Any,
    y: Any,
    event: Any = None,
    *,
    method: str = "auto",
    size: int | None = None,
    published: bool = False,
    missing: Missing = "error",
    time_scale: TimeScale = "original",
    threads: int | None = None,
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
    procedures = {method: Procedure(method, published)}
    return screen_many(
        X,
        y,
        event,
        procedures=procedures,
        size=size,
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
    if missing not in ("error", "pairwise"):
        raise ValueError(f"missing must be 'error' or 'pairwise', not {missing!r}")
    matrix = as_matrix(X)
    outcome = as_outcome(y, event, matrix.samples, by_id=matrix.has_ids, time_scale=time_scale)
    require_information(outcome)
    resolved = [procedure.resolve(outcome.kind) for procedure in procedures.values()]
    scores = score_features(matrix, outcome, resolved, missing == "pairwise", threads)
    kept = min(size or default_size(len(outcome.values)), int(scores.usable.sum()))
    results = {}
    for label, procedure, values in zip(procedures, resolved, scores.values, strict=True):
        ranking = rank(values, scores.usable)
        results[label] = ScreenResult(
            procedure.method,
            values,
            ranking,
            ranking[:kept].copy(),
            matrix.features,
            scores.notes,
            outcome.coding,
        )
    return results
