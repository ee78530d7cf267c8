"""How well the features that a screen keeps predict samples that it has not seen."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from surescreen.arrays import Floats, Ints, require_count
from surescreen.matrix import Matrix, as_matrix, refuse_transposed
from surescreen.outcomes import Outcome, as_outcome, require_information
from surescreen.prediction.concordance import NoComparablePairs, Pairs
from surescreen.prediction.folds import split
from surescreen.prediction.refit import RefitFailed, refit_cox
from surescreen.screening.api import screen
from surescreen.screening.covariates import read_covariates


@dataclass(frozen=True)
class Validation:
    """A measure of prediction on each held-out fold; NaN where it is undefined.

    Attributes
    ----------
    measure, model : str
        What was measured, and what was fitted to the kept features.
    chance : float
        The measure's value for a predictor that knows nothing.
    scores, random_scores : ndarray, shape (folds,)
        For the kept features, and for equally many drawn at random.
    """

    measure: str
    model: str
    chance: float
    scores: Floats
    random_scores: Floats

    @property
    def estimate(self) -> float:
        """The mean over the folds where the measure is defined."""
        return _mean(self.scores)

    @property
    def random_estimate(self) -> float:
        """The same mean for the random features."""
        return _mean(self.random_scores)

    @property
    def standard_error(self) -> float:
        """From the spread of the folds. They share training samples, so it is a rough guide."""
        defined = self.scores[~np.isnan(self.scores)]
        return float(defined.std(ddof=1) / len(defined) ** 0.5) if len(defined) > 1 else math.nan


def cross_validate(
    X: Any, y: Any, event: Any = None, *, folds: int = 5, seed: int = 0, **options: Any
) -> Validation:
    """Screen, scale and fit on all folds but one, and predict that one.

    Parameters
    ----------
    X, y, event, **options
        As for `surescreen.screen`. Covariates in `adjust` guide the screen, but are not in the
        model. A missing value is replaced by the feature's mean over the training samples.
    folds : int
        Events and classes are spread evenly over them. Rows with the same ID share a fold.
    seed : int
        Fixes the folds and the random features.

    Returns
    -------
    Validation

    References
    ----------
    Ambroise and McLachlan (2002), Selection bias in gene extraction on the basis of microarray
    gene-expression data, PNAS 99, 6562-6566.
    """
    require_count("seed", seed, 0)
    matrix = as_matrix(X)
    refuse_transposed(matrix, y)
    outcome = as_outcome(
        y,
        event,
        matrix.samples,
        by_id=matrix.has_ids,
        time_scale=options.get("time_scale", "original"),
        outcome=options.get("outcome", "auto"),
    )
    require_information(outcome)
    if outcome.kind != "survival" and np.ptp(outcome.values) == 0:
        raise ValueError("y is constant, so there is nothing to predict")
    # A fold must not read its part of the outcome afresh. Two codes are classes in any case.
    if outcome.kind == "continuous" or len(outcome.labels or ()) > 2:
        options["outcome"] = outcome.kind
    adjust = options.pop("adjust", None)
    covariates = [] if adjust is None else read_covariates(adjust, matrix, y)
    # These describe a ranking without changing which features are kept.
    options |= {"stability": None} | ({} if options.get("fdr") else {"permutations": None})
    rng, scores = np.random.default_rng(seed), []
    for train, test in split(matrix, outcome, folds, seed):
        status = outcome.event[train] if outcome.kind == "survival" else None
        rows, known = matrix.subsample(train), [each.take(train) for each in covariates] or None
        result = screen(rows, outcome.values[train], status, adjust=known, seed=seed, **options)
        random = rng.choice(len(matrix.features), len(result.selected), replace=False)
        kept = (_columns(matrix, columns, train) for columns in (result.selected, random))
        scores.append([_score(values, outcome, train, test) for values in kept])
    return Validation(*_describe(outcome), *np.array(scores).T)


def _columns(matrix: Matrix, columns: Ints, train: Ints) -> Floats:
    values = matrix.take(columns).astype(np.float64)
    present = ~np.isnan(values)
    means = np.nansum(values[train], axis=0) / np.maximum(present[train].sum(axis=0), 1)
    return np.where(present, values, means)


def _describe(outcome: Outcome) -> tuple[str, str, float]:
    if outcome.kind == "survival":
        return "Uno's C", "a Cox model with a ridge penalty", 0.5
    if outcome.kind == "continuous":
        return "R²", "ridge regression", 0.0
    count = int(outcome.values.max()) + 1
    measure = "AUC" if count == 2 else "balanced accuracy"
    return measure, "logistic regression with a ridge penalty", 1 / count


def _score(X: Floats, outcome: Outcome, train: Ints, test: Ints) -> float:
    y, event = outcome.values, outcome.event
    if not X.shape[1]:
        return _describe(outcome)[2]
    if outcome.kind == "survival":
        try:
            model = refit_cox(X[train], y[train], event[train], range(X.shape[1]))
            return Pairs(y[test], event[test]).estimate(model.risk(X[test]))
        except (NoComparablePairs, RefitFailed):
            return math.nan
    if outcome.kind == "continuous":
        ridge = make_pipeline(StandardScaler(), RidgeCV(np.logspace(-2, 5, 15)))
        errors = y[test] - ridge.fit(X[train], y[train]).predict(X[test])
        # One fold's own variance would be too unsteady to divide by.
        baseline = np.mean((y - y[train].mean()) ** 2)
        return 1 - np.mean(errors**2) / baseline if baseline else math.nan
    logistic = LogisticRegression(class_weight="balanced", max_iter=1000)
    classifier = make_pipeline(StandardScaler(), logistic).fit(X[train], y[train])
    if y.max() == 1:
        return roc_auc_score(y[test], classifier.decision_function(X[test]))
    return balanced_accuracy_score(y[test], classifier.predict(X[test]))


def _mean(scores: Floats) -> float:
    return float(np.nanmean(scores)) if not np.isnan(scores).all() else math.nan
