"""The functions that analysts, and the simulation studies, call."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, get_args

import numpy as np

from surescreen.arrays import require_choice
from surescreen.matrix import as_matrix, refuse_transposed
from surescreen.outcomes import Outcome, Reading, TimeScale, as_outcome, require_information
from surescreen.screening.catalog import METHODS
from surescreen.screening.covariates import read_covariates
from surescreen.screening.options import Missing, Options
from surescreen.screening.procedure import Censoring, Procedure, Sufficient
from surescreen.screening.result import ScreenResult
from surescreen.screening.run import Data, run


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
    """Rank features by their association with a response, class labels or a survival time.

    Parameters
    ----------
    X : array-like, DataFrame, sparse matrix or lazy source, shape (n, p)
        Samples in rows. It is not modified. A lazy source has `shape`, returns an array for
        ``X[:, start:stop]``, and may have `samples` and `features`.
    y : array-like, shape (n,) or (n, 2)
        The response, the class labels, or the observed times. Times and status may also come
        together, as two columns or a scikit-survival structured array. pandas input is joined to
        a DataFrame `X` by its index.
    event : array-like, shape (n,), optional
        Status of each time, coded 0/1, 1/2 or False/True; the larger code is the event.
    method : str
        A name from docs/methods.md. "auto" takes the default for the kind of outcome, or
        "partial" with `adjust`.
    size : int, optional
        How many features to keep; by default floor(n / ln n).
    fdr : float, optional
        In place of `size`, keep the features whose permutation q-value is at most this.
    permutations : int, optional
        How many permutations of the outcome to score; with `fdr`, 100 to 1000 by default. Alone,
        it adds p-values and q-values to the result, and leaves the cut-off as it is.
    stability : int, optional
        Screen this many half subsamples, and report how often each feature is selected.
    adjust : array-like, Series or DataFrame, shape (n,) or (n, k), optional
        Covariates, numeric or categorical. Features are ranked by what they add to them.
    outcome : {"auto", "continuous", "classes"}
        "auto" reads text, booleans, pandas categoricals and any two-valued `y` as classes.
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
    seed : int
        Decides the permutations and the subsamples.
    progress : callable, optional
        Called as ``progress(done, total)`` in the calling thread, last with ``done == total``.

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
    procedure = Procedure(method, published, sufficient, censoring, censoring_covariates)
    options = Options(size, fdr, permutations, stability, missing, threads, seed, progress)
    return _screen(X, y, event, adjust, outcome, time_scale, {"": procedure}, options)[""]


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
    X, y, event, size, outcome, missing, time_scale, threads
        As in `screen`.

    Returns
    -------
    dict of str to ScreenResult
        By label; each equals what `screen` returns for that procedure.
    """
    for label, procedure in procedures.items():
        if not isinstance(procedure, Procedure):
            raise ValueError(f"procedures[{label!r}] must be a Procedure, not {procedure!r}")
    options = Options(size=size, missing=missing, threads=threads)
    return _screen(X, y, event, None, outcome, time_scale, procedures, options)


def _screen(
    X: Any,
    y: Any,
    event: Any,
    adjust: Any,
    reading: Reading,
    time_scale: TimeScale,
    procedures: Mapping[str, Procedure],
    options: Options,
) -> dict[str, ScreenResult]:
    require_choice("outcome", reading, get_args(Reading))
    matrix = as_matrix(X)
    refuse_transposed(matrix, y)
    read = as_outcome(
        y, event, matrix.samples, by_id=matrix.has_ids, time_scale=time_scale, outcome=reading
    )
    require_information(read)
    covariates = [] if adjust is None else read_covariates(adjust, matrix, y)
    groups: dict[str, tuple[Outcome, dict[str, Procedure]]] = {}
    for label, procedure in procedures.items():
        outcome = _suited(read, procedure) if reading == "auto" else read
        resolved = procedure.resolve(outcome.kind, bool(covariates))
        options.require_feasible(resolved, outcome, matrix.shape[1])
        groups.setdefault(outcome.kind, (outcome, {}))[1][label] = resolved
    results: dict[str, ScreenResult] = {}
    for outcome, group in groups.values():
        results |= run(Data(matrix, outcome, covariates), group, options)
    return {label: results[label] for label in procedures}


def _suited(outcome: Outcome, procedure: Procedure) -> Outcome:
    """Read two numbers as a response, not as classes, for a method that takes only the former."""
    method, labels = METHODS.get(str(procedure.method).lower()), outcome.labels or ()
    two_numbers = len(labels) == 2 and all(isinstance(label, Real) for label in labels)
    if not (method and two_numbers) or method.outcomes != ("continuous",):
        return outcome
    values = np.array(labels, dtype=np.float64)[outcome.values.astype(np.intp)]
    return replace(outcome, kind="continuous", values=values, labels=None)
