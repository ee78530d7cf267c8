"""The features' numbers, with the text among them named."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from surescreen.arrays import Ints, require_memory
from surescreen.files.numbers import looks_numeric
from surescreen.files.options import MAX_FEATURES, InputError
from surescreen.files.orientation import View
from surescreen.files.streamed import Streamed
from surescreen.matrix import CHUNK_VALUES

Features: TypeAlias = pd.DataFrame | Streamed


def read_features(view: View, samples: Ints, features: Ints) -> tuple[Features, dict[int, str]]:
    """Read some features for some samples, and say by position which hold text or nothing."""
    if len(features) > MAX_FEATURES:
        raise InputError(f"{view.table.source} has more than {MAX_FEATURES:,} features")
    block = view.numbers(samples, features)
    values, unused = block.values, {}
    _, firsts = np.unique(block.words[:, 1], return_index=True)
    for row, column in block.words[firsts].tolist():
        cell = view.cells(features[column])[samples[row]]
        notation = view.table.notation
        if not np.isnan(values[:, column]).all() or looks_numeric(cell):
            raise InputError(
                f"{view.table.source}: for sample {view.samples[samples[row]]!r}, "
                f"{view.features[features[column]]!r} has {notation.complaint(cell)}; "
                "--exclude leaves a feature out"
            )
        unused[column] = "text"
    unused = dict.fromkeys(_empty_columns(values), "no values") | unused
    kept = np.delete(np.arange(len(features)), list(unused))
    if not len(kept):
        raise InputError(f"{view.table.source} has no numeric features")
    ids = [view.samples[k] for k in samples.tolist()]
    names = [view.features[k] for k in features[kept].tolist()]
    reasons = {int(features[column]): why for column, why in unused.items()}
    if isinstance(values, Streamed):
        return replace(values.keep(kept), samples=ids, features=names), reasons
    values = values[:, kept] if unused else values
    return pd.DataFrame(
        values, index=pd.Index(ids, name="sample"), columns=names, copy=False
    ), reasons


def _empty_columns(values: Any) -> Iterator[int]:
    """Only the columns that the first sample lacks are read, a few at a time."""
    suspects = np.flatnonzero(np.isnan(values.T[:, 0]))
    step = max(CHUNK_VALUES // values.shape[0], 1)
    for start in range(0, len(suspects), step):
        part = suspects[start : start + step]
        yield from part[np.isnan(values[:, part]).all(axis=0)].tolist()


def columns_of(X: Features, positions: Sequence[int] | Ints) -> Any:
    """Return a few features as an array of floats, shape (n, k)."""
    block = (
        X[:, np.asarray(positions, dtype=int)] if isinstance(X, Streamed) else X.iloc[:, positions]
    )
    return np.asarray(block, dtype=np.float64)


def in_memory(X: Features) -> pd.DataFrame:
    """Read a streamed matrix whole, for work that needs all features at once."""
    if not isinstance(X, Streamed):
        return X
    require_memory(16 * math.prod(X.shape), "fitting holds all features, and")
    return pd.DataFrame(X[:, :], X.samples, X.features, copy=False)


def names_of(X: Features) -> tuple[Sequence[str], Sequence[str]]:
    """Return the sample IDs and the feature names."""
    if isinstance(X, Streamed):
        return X.samples, X.features
    return X.index.tolist(), X.columns.tolist()
