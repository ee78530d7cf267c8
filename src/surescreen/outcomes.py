"""Continuous outcomes, right-censored times and class labels, validated once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

import numpy as np

from surescreen.arrays import Flags, Floats, Ints, as_floats, is_pandas, listing, require_choice

Kind = Literal["continuous", "survival", "classes"]
Reading = Literal["auto", "continuous", "classes"]
TimeScale = Literal["original", "transformed"]

MIN_SAMPLES = 3
MIN_EVENTS = 2


@dataclass(frozen=True)
class Outcome:
    """A response, a survival time or a class code per sample, shape (n,).

    `event` is all true except for censored times. `coding` says how a status was read.
    Classes have the codes 0, ..., K - 1, which `labels` names.
    """

    kind: Kind
    values: Floats
    event: Flags
    coding: str | None = None
    labels: tuple[Any, ...] | None = None

    def order(self) -> Ints:
        """Return the samples by increasing value, an event before a censoring at the same time."""
        order = np.argsort(self.values)  # several times faster, and the same without ties
        tied = (self.values[order[1:]] == self.values[order[:-1]]).any()
        return np.lexsort((~self.event, self.values)) if tied else order

    def take(self, rows: Ints) -> Self:
        """Return the outcome of some of the samples."""
        return replace(self, values=self.values[rows], event=self.event[rows])

    def anonymous(self) -> Self:
        """Number classes by size, then by first appearance, so that their names decide nothing."""
        if self.kind != "classes":
            return self
        _, first, codes, sizes = np.unique(self.values, True, True, True)
        places = np.argsort(np.lexsort((first, sizes)))
        return replace(self, values=places[codes].astype(np.float64), labels=None)


def as_outcome(
    y: Any,
    event: Any,
    samples: Sequence[Any],
    *,
    by_id: bool = False,
    time_scale: TimeScale = "original",
    outcome: Reading | None = None,
) -> Outcome:
    """Validate an outcome in any of the forms that users hold it in.

    Parameters
    ----------
    y : array-like, shape (n,) or (n, 2)
        A response or times; or times and status together, as two columns or as a
        scikit-survival structured array.
    event : array-like, shape (n,), or None
        Status, coded 0/1, 1/2 (as in R) or False/True; the larger code is the event.
    samples : sequence, length n
        The names of the samples.
    by_id : bool
        Whether `samples` are IDs, by which pandas input is joined.
    time_scale : {"original", "transformed"}
        Times may be negative only on a transformed scale, such as the logarithm.
    outcome : {"auto", "continuous", "classes"}, optional
        How to read a `y` that has no status. "auto" takes text, booleans, pandas categoricals
        and any two-valued `y` as classes. By default it must hold numbers, and is continuous.
    """
    if outcome is not None:
        require_choice("outcome", outcome, get_args(Reading))
    if y is None:
        raise ValueError("an outcome is needed: y should be a 1d array, not None")
    require_choice("time_scale", time_scale, get_args(TimeScale))
    if by_id:
        y, event = join_by_id(y, samples, "y"), join_by_id(event, samples, "event")
    elif is_pandas(y):
        event = join_by_id(event, y.index.tolist(), "event")
    if pair := _two_columns(y):
        if event is not None:
            raise ValueError("y already holds times and status, so event must not be given")
        y, event = _time_and_status(*pair)
    if event is None:
        if outcome == "classes" or (outcome == "auto" and holds_labels(y)):
            return _classes(y, samples)
        values = finite_vector(y, "y", samples)
        if outcome == "auto" and len(np.unique(values)) == 2:
            return _classes(y, samples)
        return Outcome("continuous", values, np.ones(len(values), dtype=bool))
    if outcome not in (None, "auto"):
        raise ValueError(f"outcome={outcome!r} cannot apply to survival times with a status")
    times = finite_vector(y, "time", samples)
    if time_scale == "original" and (times < 0).any():
        raise ValueError(
            f"time is negative for sample {_named(times < 0, samples)}; "
            "if the times are on a log or similar scale, pass time_scale='transformed'"
        )
    return Outcome("survival", times, *_read_status(finite_vector(event, "event", samples)))


def require_information(outcome: Outcome) -> None:
    """Refuse an outcome with too few samples or events to compare features on."""
    if len(outcome.values) < MIN_SAMPLES:
        raise ValueError(f"at least {MIN_SAMPLES} samples are needed, not {len(outcome.values)}")
    if (events := int(outcome.event.sum())) < MIN_EVENTS:
        raise ValueError(
            f"at least {MIN_EVENTS} events are needed, but event has {events} "
            f"among {len(outcome.event)} samples (read as {outcome.coding})"
        )
    if outcome.labels and len(outcome.labels) > max(len(outcome.values) / 2, 2):
        raise ValueError(
            f"y has {len(outcome.labels)} classes among {len(outcome.values)} samples "
            f"({listing(outcome.labels)}); a continuous response must be given as numbers"
        )


def join_by_id(data: Any, samples: Sequence[Any], name: str) -> Any:
    """Put the rows of a Series or DataFrame in the order of `samples`; pass anything else on."""
    if not is_pandas(data) or data.index.tolist() == list(samples):
        return data
    import pandas as pd

    wanted = pd.Index(samples)
    for index in (wanted, data.index):
        if index.has_duplicates:
            repeated = listing(index[index.duplicated()].unique())
            raise ValueError(f"{name} cannot be joined by sample ID: {repeated} is repeated")
    positions = data.index.get_indexer(wanted)
    if (positions < 0).any():
        raise ValueError(
            f"{name} has no row for sample {_named(positions < 0, samples)}. pandas input is "
            f"joined by its index; to join by position, pass {name}.to_numpy()"
        )
    return data.iloc[positions]


def finite_vector(data: Any, name: str, samples: Sequence[Any]) -> Floats:
    """Return one finite float per sample, or say which sample has none."""
    values = as_floats(_vector(data, name, samples), name, samples)
    if not np.isfinite(values).all():
        bad = _named(~np.isfinite(values), samples)
        raise ValueError(f"{name} is missing or infinite for sample {bad}")
    return values


def holds_labels(data: Any) -> bool:
    """Tell whether one column holds text, booleans or a pandas categorical."""
    if _categories(data) is not None:
        return True
    values = np.asarray(data)
    if values.dtype.kind == "O":
        return any(isinstance(value, str | bytes | bool | np.bool_) for value in values.flat)
    return values.dtype.kind in "bUST"


def read_labels(data: Any, name: str, samples: Sequence[Any]) -> tuple[Ints, tuple[Any, ...]]:
    """Return a code per sample, and the labels: sorted, or in a categorical's own order."""
    values, categories = _vector(data, name, samples), _categories(data)
    if values.dtype.kind in "biuf":
        finite_vector(values, name, samples)
    items = values.tolist()
    if values.dtype.kind not in "biuf":
        if (absent := np.array([_is_absent(item) for item in items], dtype=bool)).any():
            raise ValueError(f"{name} is missing for sample {_named(absent, samples)}")
        text = np.array([isinstance(item, str | bytes) for item in items], dtype=bool)
        if categories is None and text.any() and not text.all():
            stray = int(np.argmax(text))
            raise ValueError(
                f"{name} mixes numbers and text: sample {samples[stray]!r} has {items[stray]!r}"
            )
    found = set(items)
    labels = sorted(found) if categories is None else [c for c in categories if c in found]
    codes = {label: code for code, label in enumerate(labels)}
    return np.array([codes[item] for item in items], dtype=np.intp), tuple(labels)


def _classes(y: Any, samples: Sequence[Any]) -> Outcome:
    codes, labels = read_labels(y, "y", samples)
    return Outcome("classes", codes.astype(np.float64), np.ones(len(codes), bool), labels=labels)


def _categories(data: Any) -> list[Any] | None:
    if is_pandas(data) and data.ndim == 2 and data.shape[1] == 1:
        data = data.iloc[:, 0]
    categories = getattr(getattr(data, "dtype", None), "categories", None)
    return None if categories is None else categories.tolist()


def _is_absent(item: Any) -> bool:
    # NaN differs from itself, and comparing pandas' NA gives neither true nor false.
    same = item == item
    return item is None or not isinstance(same, bool | np.bool_) or not same or item == ""


def _vector(data: Any, name: str, samples: Sequence[Any]) -> Any:
    values = np.asanyarray(data)
    if values.dtype.kind == "U" and isinstance(data, list | tuple):
        values = np.array(data, dtype=object)  # numpy would turn NaN and numbers into text
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.shape != (len(samples),):
        raise ValueError(
            f"{name} must have one value for each of the {len(samples)} samples, "
            f"but has shape {values.shape}"
        )
    return values


def _named(chosen: Flags, samples: Sequence[Any]) -> str:
    return listing(samples[position] for position in np.flatnonzero(chosen).tolist())


def _two_columns(y: Any) -> list[Any] | None:
    if is_pandas(y):
        columns = [column.to_numpy() for _, column in y.items()] if y.ndim == 2 else []
    elif names := (y := np.asanyarray(y)).dtype.names:
        columns = [y[name] for name in names]
    else:
        columns = list(y.T) if y.ndim == 2 else []
    return columns if len(columns) == 2 else None


def _time_and_status(first: Any, second: Any) -> tuple[Any, Any]:
    """Tell the two columns apart by type, or else by which holds nothing but status codes."""
    for is_status in (lambda column: column.dtype == bool, _holds_only_codes):
        if is_status(first) != is_status(second):
            return (second, first) if is_status(first) else (first, second)
    raise ValueError(
        "y has two columns, but exactly one must be a status (0/1, 1/2 or False/True); "
        "pass the times as y and the status as event"
    )


def _holds_only_codes(column: Any) -> bool:
    values = as_floats(column, "y", range(len(column)))
    return bool(np.isin(values[~np.isnan(values)], (0, 1, 2)).all())


def _read_status(status: Floats) -> tuple[Flags, str]:
    codes = set(np.unique(status).tolist())
    for censored, event in ((0, 1), (1, 2)):
        if codes <= {censored, event}:
            return status == event, f"{event} = event, {censored} = censored"
    raise ValueError(
        f"event must be coded 0/1, 1/2 or False/True, but holds {listing(sorted(codes))}"
    )
