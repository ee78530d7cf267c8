"""Training and test samples for cross-validation."""

import warnings
from numbers import Integral

import numpy as np
from sklearn.model_selection import KFold, StratifiedGroupKFold, StratifiedKFold

from surescreen.arrays import Ints
from surescreen.matrix import Matrix
from surescreen.outcomes import MIN_EVENTS, MIN_SAMPLES, Outcome


def split(matrix: Matrix, outcome: Outcome, folds: int, seed: int) -> list[tuple[Ints, Ints]]:
    """Return each fold's training and test rows, with events and classes spread evenly.

    Rows with the same ID share a fold: a model that has seen a patient predicts them too well.
    """
    n = len(outcome.values)
    numbers: dict[object, int] = {}
    groups = [numbers.setdefault(sample, len(numbers)) for sample in matrix.samples]
    most, unit = min(_most_folds(outcome), (len(numbers), "sample IDs"), key=lambda each: each[0])
    if not isinstance(folds, Integral) or not 2 <= folds <= most:
        raise ValueError(f"folds must be from 2 to the number of {unit}, {most}, not {folds!r}")
    strata = outcome.values if outcome.kind == "classes" else outcome.event
    grouped = len(numbers) < n
    splitter = KFold if outcome.kind == "continuous" else StratifiedKFold
    splitter = StratifiedGroupKFold if grouped else splitter
    with warnings.catch_warnings():
        # A fold needs no censored sample.
        warnings.filterwarnings("ignore", "The least populated class")
        pairs = splitter(folds, shuffle=True, random_state=seed).split(
            outcome.values, strata, groups if grouped else None
        )
        rows = list(pairs)
    for train, test in rows:
        _require_usable(outcome, train, test, folds)
    return rows


def _most_folds(outcome: Outcome) -> tuple[int, str]:
    if outcome.kind == "classes":
        return int(np.bincount(outcome.values.astype(int)).min()), "samples in the smallest class"
    if outcome.kind == "survival":
        return int(outcome.event.sum()), "events"
    return len(outcome.values) // 2, "pairs of samples"


def _require_usable(outcome: Outcome, train: Ints, test: Ints, folds: int) -> None:
    if len(train) < MIN_SAMPLES or outcome.event[train].sum() < MIN_EVENTS:
        raise ValueError(
            f"folds={folds} leaves fewer than {MIN_SAMPLES} samples or {MIN_EVENTS} events "
            "(or uncensored samples) to train on"
        )
    classes = min(len(np.unique(outcome.values[rows])) for rows in (train, test))
    if classes < len(outcome.labels or [None]):
        raise ValueError(
            f"folds={folds} leaves a fold empty or without some class, as rows with the same ID "
            "stay together; use fewer folds"
        )
