"""A matrix and its outcomes, read from files and joined by sample ID."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from surescreen.arrays import Flags, listing
from surescreen.files.columns import Column
from surescreen.files.features import Features, read_features
from surescreen.files.formats import read_table
from surescreen.files.joining import Joined, join, join_within
from surescreen.files.options import Axis, InputError, Reading
from surescreen.files.table import find, fold, require
from surescreen.outcomes import MIN_SAMPLES


@dataclass(frozen=True, eq=False)
class Dataset:
    """What `screen` needs, with every array in the order of the rows of `X`.

    Attributes
    ----------
    X : DataFrame or Streamed, shape (n, p)
        Samples in rows. A .npy, .h5ad or large Parquet matrix is read block by block, and has
        `samples` and `features` in place of an index and columns.
    y : ndarray, shape (n,)
        Times, a numeric response, or class labels.
    event : ndarray of bool, shape (n,), or None
    adjust : DataFrame or None
        The covariates, each as numbers or as labels.
    sheet : DataFrame
        The outcome sheet by sample ID: floats where a whole column is numeric, else text.
    event_coding : str or None
        How the status was read.
    dropped_samples, dropped_features : dict
        Why each was left out, by name.
    features_in : {"rows", "columns"}
        How the file was laid out.
    notes : list of str
        What else was skipped or assumed.
    """

    X: Features
    y: NDArray[Any]
    event: Flags | None
    adjust: pd.DataFrame | None
    event_coding: str | None
    dropped_samples: dict[str, str]
    dropped_features: dict[str, str]
    features_in: Axis
    notes: list[str]
    _read_sheet: Callable[[], pd.DataFrame] = field(repr=False)

    @cached_property
    def sheet(self) -> pd.DataFrame:
        return self._read_sheet()


def load_dataset(
    matrix_path: str | PathLike[str],
    outcomes_path: str | PathLike[str] | None = None,
    *,
    response: str | None = None,
    time: str | None = None,
    event: str | None = None,
    adjust: Sequence[str] = (),
    outcome: Literal["auto", "continuous", "classes"] = "auto",
    **options: Any,
) -> Dataset:
    """Read a matrix and its outcomes, and join them by sample ID.

    Parameters
    ----------
    matrix_path : path
        Delimited text (also gzipped), a workbook, Parquet, .npy or .h5ad, either way round.
    outcomes_path : path, optional
        A table with a row per sample. Without it, the outcome is sought in the matrix's file.
    response : str, optional
        The column of a numeric response or of class labels.
    time, event : str, optional
        The columns of a censored time and its status, in place of `response`.
    adjust : sequence of str
        Covariates, from the outcome sheet or the matrix.
    outcome : {"auto", "continuous", "classes"}
        How to read the response; by default as labels if it holds words.
    **options
        The fields of `surescreen.files.options.Reading`.

    Returns
    -------
    Dataset
        The samples that are in both files and have the outcome and all covariates.

    Raises
    ------
    InputError
        A ValueError that names the file, the place in it, and the flag that helps.
    """
    reading = Reading(**options)
    flags = _outcome_columns(response, time, event)
    wanted = list(flags.values())
    if event is None and (reading.event_value or reading.censored_value):
        raise InputError("--event-value and --censored-value are for the column of --event")
    if outcomes_path is None and reading.outcomes_sheet is not None:
        raise InputError("--outcomes-sheet needs --outcomes, which may name the same workbook")
    if outcomes_path is None:
        joined = join_within(read_table(Path(matrix_path), reading, wanted), flags, reading)
    else:
        of_sheet = Reading(
            na=reading.na,
            decimal=reading.decimal,
            encoding=reading.encoding,
            sheet=reading.outcomes_sheet,
        )
        sheet = read_table(Path(outcomes_path), of_sheet, wanted, "--outcomes-sheet")
        # A misspelt column is reported before the matrix, which may be large, is read.
        taken = [require(sheet.names, name, sheet.source, flag) for flag, name in flags.items()]
        joined = join(read_table(Path(matrix_path), reading), sheet, taken, reading)

    columns = {flag: joined.column(name, flag) for flag, name in flags.items()}
    covariates = [joined.column(name, "--adjust") for name in dict.fromkeys(adjust)]
    used = [*columns.values(), *covariates]
    if len({column.name for column in used}) < len(used):
        raise InputError(
            f"the outcome and --adjust must be different columns: {listing([*wanted, *adjust])}"
        )
    coding = None
    if response is None:
        status, coding = columns["--event"].status(reading)
        values = [columns["--time"].numbers(), status]
    else:
        read = {"auto": Column.values, "continuous": Column.numbers, "classes": Column.labels}
        values = [read[outcome](used[0])]
    values += [column.values() for column in covariates]
    complete, incomplete = _complete_samples(used, values)
    values = [each[complete] for each in values]
    for column, each in zip(used, values, strict=True):
        if column is not columns.get("--event") and (each == each[0]).all():
            raise InputError(
                f"{column.name!r} has the same value for every sample that can be used"
            )

    view = joined.view
    aside = _not_features(joined, used, len(columns), reading)
    features = np.delete(np.arange(len(view.features)), list(aside))
    X, unused = read_features(view, joined.samples[complete], features)
    return Dataset(
        X=X,
        y=values[0],
        event=None if response is not None else values[1] == 1,
        adjust=_covariates(covariates, values[len(columns) :], joined.index(complete)),
        _read_sheet=joined.sheet_reader([*aside, *unused], complete),
        event_coding=coding,
        dropped_samples=joined.dropped | incomplete,
        dropped_features=view.set_aside
        | {view.features[k]: why for k, why in (aside | unused).items()},
        features_in=view.features_in,
        notes=joined.notes,
    )


def _outcome_columns(response: str | None, time: str | None, event: str | None) -> dict[str, str]:
    if response is not None and time is None and event is None:
        return {"--response": response}
    if response is None and time is not None and event is not None:
        return {"--time": time, "--event": event}
    raise InputError("name the outcome with either --response, or both --time and --event")


def _complete_samples(
    columns: list[Column], values: list[NDArray[Any]]
) -> tuple[Flags, dict[str, str]]:
    absent = np.array([pd.isna(each) for each in values])
    complete = absent.sum(axis=0) == 0
    if complete.sum() < MIN_SAMPLES:
        worst = int(absent.sum(axis=1).argmax())
        cause = (
            f"; {columns[worst].name!r} is missing for {absent[worst].sum()}" * absent.any().item()
        )
        raise InputError(
            f"at least {MIN_SAMPLES} samples are needed, but only {complete.sum()} of the "
            f"{len(complete)} that were matched can be used{cause}"
        )
    return complete, {
        columns[0].samples[k]: f"no value of {columns[int(absent[:, k].argmax())].name}"
        for k in np.flatnonzero(~complete)
    }


def _not_features(
    joined: Joined, used: list[Column], outcomes: int, reading: Reading
) -> dict[int, str]:
    """Find the outcome and the covariates in the matrix, where a copy of them may also be."""
    view = joined.view
    names, source = view.features, view.table.source
    gone = {fold(name) for name in (*view.set_aside, view.id_column) if name}
    aside = {
        require(names, name, source, "--exclude"): "excluded"
        for name in reading.exclude
        if fold(name) not in gone or find(names, name, source) is not None
    }
    for k, column in enumerate(used):
        # A name that the matrix repeats has become "name [1]", "name [2]" and so on.
        prefix = f"{column.name} ["
        repeats = (position for position, name in enumerate(names) if name.startswith(prefix))
        for position in (find(names, column.name, source), *repeats):
            if position is not None and joined.is_copy(position, column):
                aside[position] = "the outcome" if k < outcomes else "adjusted for"
    return aside


def _covariates(
    columns: list[Column], values: list[NDArray[Any]], index: pd.Index
) -> pd.DataFrame | None:
    named = {column.name: each for column, each in zip(columns, values, strict=True)}
    return pd.DataFrame(named, index) if named else None
