"""Real data for studies, from the SurvSet package or from a user's files."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from surescreen.arrays import Flags, Floats, listing
from surescreen.datasets import load_survset
from surescreen.files.dataset import load_dataset
from surescreen.files.features import names_of, read_features
from surescreen.files.formats import read_table
from surescreen.files.joining import named_samples
from surescreen.files.options import Reading
from surescreen.files.orientation import orient_by_names
from surescreen.files.table import require
from surescreen.kernels.moments import standardise
from surescreen.study.config import Cohort


@dataclass(frozen=True)
class Patients:
    """A cohort's features, shape (n, p), its outcome, and its test patients if it names any."""

    X: Floats
    features: list[str]
    time: Floats
    event: Flags
    test: Flags | None = None
    left_out: list[str] = field(default_factory=list)


def load_patients(cohort: Cohort) -> Patients:
    """Read a cohort. Rows and columns are counted after those that cannot be used are left out."""
    test, left_out = None, []
    if cohort.survset:
        data = load_survset(cohort.survset)
        X, features, time, event = data.X, data.X.columns.tolist(), data.time, data.event
    else:
        aside = (cohort.test_column,) if cohort.test_column and not cohort.outcomes else ()
        columns = {"time": cohort.time, "event": cohort.event, "exclude": aside}
        read = load_dataset(cohort.matrix or "", cohort.outcomes, **columns)  # type: ignore[arg-type]
        assert read.event is not None
        X, features, time, event = read.X, list(names_of(read.X)[1]), read.y, read.event
        left_out = [f"{name} ({why})" for name, why in read.dropped_samples.items()]
        if cohort.test_column:
            at = require(list(read.sheet), cohort.test_column, "the outcomes", "test_column")
            if not read.sheet.iloc[:, at].isin([0, 1]).all():
                raise ValueError(f"test_column {cohort.test_column!r} must hold only 0 and 1")
            test = read.sheet.iloc[:, at].to_numpy() == 1
    if cohort.test_rows:
        if max(cohort.test_rows) > len(time) or left_out:
            fault = f"{listing(left_out)} was left out" if left_out else f"there are {len(time)}"
            raise ValueError(f"test_rows cannot be matched to the patients: {fault}")
        test = np.isin(np.arange(1, len(time) + 1), cohort.test_rows)
    values = np.asarray(X, dtype=np.float64)
    if len(incomplete := np.flatnonzero(~np.isfinite(values).all(axis=0))):
        names = listing(features[column] for column in incomplete)
        raise ValueError(f"a cohort's features must be complete, but {names} has missing values")
    return Patients(values, features, time, event, test, left_out)


@cache
def real_matrix(survset: str | None, file: str | None) -> Floats:
    """Return the complete features that vary, standardised, one to a row."""
    if survset:
        values = load_survset(survset).X.to_numpy(np.float64)
    else:
        view = orient_by_names(read_table(Path(file or ""), Reading()), (), Reading())
        X, _ = read_features(view, named_samples(view).samples, np.arange(len(view.features)))
        values = np.asarray(X, dtype=np.float64)
    usable = np.isfinite(values).all(axis=0) & (values != values[0]).any(axis=0)
    return standardise(np.ascontiguousarray(values.T[usable]))
