"""Line up the samples of a matrix with the rows of an outcome sheet."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from surescreen.arrays import Flags, Ints
from surescreen.files.columns import Column
from surescreen.files.identifiers import id_columns, match, require_unique
from surescreen.files.options import InputError, Reading
from surescreen.files.orientation import View, orient_by_names, orient_by_outcomes
from surescreen.files.table import Table, find, require


@dataclass(frozen=True)
class Joined:
    """The `samples` of a view, and their `rows` in the sheet if there is one."""

    view: View
    samples: Ints
    dropped: dict[str, str]
    notes: list[str]
    sheet: Table | None = None
    rows: Ints | None = None

    def column(self, name: str, flag: str) -> Column:
        """Find a column in the sheet, or else among the features."""
        matrix = self.view.table
        if self.sheet is None or self.rows is None:
            return self._of_matrix(require(self.view.features, name, matrix.source, flag))
        if find(self.sheet.names, name, self.sheet.source) is None:
            position = find(self.view.features, name, matrix.source)
            if position is not None:
                return self._of_matrix(position)
        k = require(self.sheet.names, name, self.sheet.source, flag)
        return _column(self.sheet.names[k], self.sheet.text(k), self.rows, self._ids, self.sheet)

    def sheet_reader(self, not_features: list[int], kept: Flags) -> Callable[[], pd.DataFrame]:
        """Defer reading the sheet or, without one, the matrix's other columns.

        The reader does not keep the matrix's table alive, which can be larger than its numbers.
        """
        sheet, rows, index = self.sheet, self.rows, self.index(kept)
        if sheet is None or rows is None:
            own = [self._of_matrix(position) for position in not_features]
            return lambda: pd.DataFrame({c.name: c.best_effort()[kept] for c in own}, index)
        samples = index.tolist()
        named = {name: k for k, name in enumerate(sheet.names) if name}
        return lambda: pd.DataFrame(
            {
                name: _column(name, sheet.text(k), rows[kept], samples, sheet).best_effort()
                for name, k in named.items()
            },
            index,
        )

    def index(self, kept: Flags) -> pd.Index:
        """Return the IDs of the `kept` samples."""
        return pd.Index([self.view.samples[k] for k in self.samples[kept]], name="sample")

    def is_copy(self, feature: int, column: Column) -> bool:
        """Tell whether a feature is `column` again: the gene OS is not the survival time "os"."""
        ours = self._of_matrix(feature)
        if ours.name == column.name:
            return True
        return all(
            a.casefold() == b.casefold() or ours.notation.number(a) == column.notation.number(b)
            for a, b in zip(ours.cells, column.cells, strict=True)
        )

    @cached_property
    def _ids(self) -> list[str]:
        return [self.view.samples[k] for k in self.samples.tolist()]

    def _of_matrix(self, feature: int) -> Column:
        view = self.view
        return _column(
            view.features[feature], view.cells(feature), self.samples, self._ids, view.table
        )


def _column(name: str, cells: list[str], chosen: Ints, ids: list[str], table: Table) -> Column:
    matched = [cells[k] for k in chosen.tolist()]
    return Column(name, matched, ids, table.source, table.notation, cells)


def join(matrix: Table, sheet: Table, taken: list[int], reading: Reading) -> Joined:
    """Join by ID, in the matrix's order. The sheet's columns `taken` hold the outcome."""
    if reading.id is not None and find(matrix.names, reading.id, matrix.source) is None:
        require(sheet.names, reading.id, sheet.source, "--id")
    ids = id_columns(sheet, reading.id, taken)
    if not ids:
        raise InputError(
            f"{sheet.source} has no column of sample IDs, and samples are never joined by "
            "position; add one, or name it with --id"
        )
    view, column = orient_by_outcomes(matrix, sheet, ids, reading)
    theirs = sheet.text(column)
    require_unique(view.samples, matrix.source)
    require_unique(theirs, sheet.source)
    pairs = match(view.samples, theirs)
    if view.id_column and view.id_column in theirs:
        raise InputError(
            f"{matrix.source} has no header: its first row is sample {view.id_column!r}"
        )
    dropped = _unmatched(view, set(pairs), f"not in {sheet.source}")
    for row in sorted(set(range(sheet.length)).difference(pairs.values())):
        name = theirs[row] or f"{sheet.source}, {sheet.place(row)}"
        dropped[name] = f"not in {matrix.source}" if theirs[row] else "no sample ID"
    notes = [*matrix.notes, *sheet.notes]
    respelled = [(view.samples[k], theirs[row]) for k, row in pairs.items()]
    if respelled := [pair for pair in respelled if pair[0] != pair[1]]:
        notes.append(
            f"IDs of {len(respelled)} samples were matched despite letter case, punctuation or "
            f"leading zeros, such as {respelled[0][0]!r} with {respelled[0][1]!r}"
        )
    return Joined(view, np.array(list(pairs)), dropped, notes, sheet, np.array([*pairs.values()]))


def join_within(matrix: Table, outcome: dict[str, str], reading: Reading) -> Joined:
    """Take the outcome from the matrix's own file; `outcome` maps flags to column names."""
    if (sheet := matrix.annotations) is not None:
        found = [find(sheet.names, name, sheet.source) for name in outcome.values()]
        taken = [position for position in found if position is not None]
        if taken:
            return join(matrix, sheet, taken, replace(reading, id=sheet.names[0]))
    view = orient_by_names(matrix, list(outcome.values()), reading)
    for flag, name in outcome.items():
        if find(view.features, name, matrix.source) is None:
            names, source = (sheet.names, sheet.source) if sheet else (matrix.names, matrix.source)
            require(names, name, source, f"{flag}; for a separate file, pass --outcomes")
    return named_samples(view)


def named_samples(view: View) -> Joined:
    """Take every sample that has an ID."""
    require_unique(view.samples, view.table.source)
    samples = [k for k, name in enumerate(view.samples) if name]
    if not samples:
        raise InputError(f"{view.table.source} has no samples")
    return Joined(view, np.array(samples), _unmatched(view, set(samples), ""), view.table.notes)


def _unmatched(view: View, matched: set[int], reason: str) -> dict[str, str]:
    return {
        name or f"{view.table.source}, {view.place(k)}": reason if name else "no sample ID"
        for k, name in enumerate(view.samples)
        if k not in matched
    }
