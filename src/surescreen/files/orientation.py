"""Which way round a matrix is, and the names of its samples and features."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from surescreen.arrays import Ints, listing
from surescreen.files.identifiers import counts_up, id_columns, is_id_name, is_row_number, match
from surescreen.files.options import Axis, InputError, Reading
from surescreen.files.table import PEEK_ROWS, Numbers, Table, find, fold, require

_ANNOTATION = re.compile(
    r"entrez.*|(gene|probe|transcript|feature)[ _.]?(set)?[ _.]?(id|symbol|name)?|hugo_symbol"
    r"|chr|chrom|chromosome|start|end|strand|length|description",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class View:
    """A table seen as samples by features; `sample_at` and `feature_at` are places in it.

    `set_aside` says why each other column is neither. `id_column` is the header of the IDs, if
    they are in a column.
    """

    table: Table
    features_in: Axis
    samples: list[str]
    features: list[str]
    sample_at: Ints
    feature_at: Ints
    set_aside: dict[str, str]
    id_column: str | None = None

    def cells(self, feature: int) -> list[str]:
        """Return one feature's text, sample by sample."""
        at = int(self.feature_at[feature])
        if self.features_in == "rows":
            return self.table.row_text(at, self.sample_at)
        return self.table.text(at)

    def numbers(self, samples: Ints, features: Ints) -> Numbers:
        """Read a block with samples in rows."""
        if self.features_in == "columns":
            return self.table.numbers(self.sample_at[samples], self.feature_at[features])
        block = self.table.numbers(self.feature_at[features], self.sample_at[samples])
        return Numbers(block.values.T, block.words[:, ::-1])

    def place(self, sample: int) -> str:
        """Say where a user finds a sample."""
        at = int(self.sample_at[sample])
        return f"column {at + 1}" if self.features_in == "rows" else self.table.place(at)


def orient_by_outcomes(
    matrix: Table, sheet: Table, ids: list[int], reading: Reading
) -> tuple[View, int]:
    """Find the matrix's samples by the IDs in one of the sheet's columns `ids`, and that column."""
    fixed = matrix.features_in or reading.features_in
    places: dict[int | None, list[str]] = {} if fixed == "columns" else {None: matrix.names}
    if fixed != "rows":
        places |= {column: matrix.text(column) for column in id_columns(matrix, reading.id)}
    theirs = {column: sheet.text(column) for column in ids}
    # Respelling a million feature names is slow, and needless if most of a side matches as written.
    for respelled in (False, True):
        pairs = {(at, k): match(places[at], theirs[k], respelled) for at in places for k in ids}
        counts = {key: len(set(found.values())) for key, found in pairs.items()}
        if any(2 * count > len(places[at]) for (at, _), count in counts.items()):
            break
    if not any(counts.values()):
        seen = [
            f"{'header' if at is None else f'column {matrix.names[at]!r}'} has "
            f"{listing(filter(None, names), 3)}"
            for at, names in list(places.items())[:2]
        ]
        raise InputError(
            f"no sample ID is in both files: {sheet.source} has {listing(theirs[ids[0]], 3)}, but "
            f"in {matrix.source} the {' and the '.join(seen) or 'columns hold no IDs'}. "
            "If the IDs are in another column, name it with --id"
        )
    at, column = best = max(counts, key=counts.__getitem__)
    for rival, count in counts.items():
        # Numbered features can match more of a long sheet than the few real samples do.
        if (rival[0] is None) != (at is None) and 2 * count > min(
            counts[best], len(places[rival[0]])
        ):
            raise InputError(
                f"the sample IDs match both the header and a column of {matrix.source}; "
                "pass --features-in rows or --features-in columns"
            )
        if count == counts[best] and pairs[rival] != pairs[best]:
            names = listing(dict.fromkeys([sheet.names[column], sheet.names[rival[1]]]))
            raise InputError(
                f"the samples can be joined in two ways, by {names} of {sheet.source}; "
                "name the column of IDs with --id"
            )
    if at is None:
        return features_in_rows(matrix, reading, pairs[best]), column
    return features_in_columns(matrix, at), column


def orient_by_names(matrix: Table, names: Sequence[str], reading: Reading) -> View:
    """Put the features on the side of the matrix that has more of `names`."""
    axis = matrix.features_in or reading.features_in
    if axis is None:
        axis = "columns"
        across = _count(names, matrix.names)
        if (
            across < len(names)
            and _count(names, matrix.text(_label_column(matrix, reading))) > across
        ):
            axis = "rows"
    if axis == "rows":
        return features_in_rows(matrix, reading, ())
    if reading.id is not None:
        return features_in_columns(matrix, require(matrix.names, reading.id, matrix.source, "--id"))
    wanted = set(map(fold, names))
    columns = [k for k in id_columns(matrix, None) if fold(matrix.names[k]) not in wanted]
    # Without a second file to match, only its header can show that a column of numbers is an ID.
    for k in columns:
        name = matrix.names[k]
        if matrix.is_text(k) or is_id_name(name) or is_row_number(matrix, k) or not name:
            return features_in_columns(matrix, k)
    if columns and counts_up(matrix.text(columns[0])):
        name = matrix.names[columns[0]]
        matrix.notes.append(f"{name!r} counts up but was taken for a feature; see --id")
    return features_in_columns(matrix, None)


def features_in_columns(table: Table, ids: int | None) -> View:
    """Take each row for a sample, named by the column `ids` or else by its place."""
    samples = table.text(ids) if ids is not None else list(map(table.place, range(table.length)))
    aside = {k: "an ID" for k, name in enumerate(table.names) if is_id_name(name) and k != ids}
    if ids != 0 and is_row_number(table, 0):
        aside[0] = "row numbers"
    at = np.delete(np.arange(len(table.names)), [*aside, *([] if ids is None else [ids])])
    features = _unique([table.names[k] for k in at.tolist()], lambda k: f"column {at[k] + 1}")
    named = {table.names[k] or f"column {k + 1}": why for k, why in aside.items()}
    header = None if ids is None else table.names[ids]
    return View(table, "columns", samples, features, np.arange(table.length), at, named, header)


def features_in_rows(table: Table, reading: Reading, known: Collection[int]) -> View:
    """Take each column for a sample, unless it describes the features and is not `known`."""
    label = _label_column(table, reading, known)
    excluded = set(map(fold, reading.exclude))
    aside = [
        k
        for k, name in enumerate(table.names)
        if k != label
        and k not in known
        and (
            _ANNOTATION.fullmatch(name)
            or fold(name) in excluded
            or table.is_text(k)
            or is_row_number(table, k)
        )
    ]
    at = np.delete(np.arange(len(table.names)), [label, *aside])
    labels = table.text(label)
    second = next((k for k in aside if _names_an_id(table.names[k])), None)
    hints = table.text(second) if second is not None else None
    features = _unique(labels, table.place, hints)
    named = {table.names[k] or f"column {k + 1}": "describes the features" for k in aside}
    return View(
        table, "rows", [table.names[k] for k in at], features, at, np.arange(table.length), named
    )


def _label_column(table: Table, reading: Reading, samples: Collection[int] = ()) -> int:
    if reading.feature_id is not None:
        return require(table.names, reading.feature_id, table.source, "--feature-id")
    count = len(table.names)
    columns = [k for k in (*range(min(count, 8)), count - 1) if k not in samples]
    if not columns:
        raise InputError(f"{table.source} has no column that names the features")
    # Names tell the rows apart, which a column such as the chromosome does not.
    texts = {k: table.text(k, PEEK_ROWS) for k in columns if table.is_text(k)}
    varied = (k for k, cells in texts.items() if 2 * len(set(cells)) > len(cells))
    # Numeric IDs can stand beside row numbers.
    named = (k for k in columns if _names_an_id(table.names[k]))
    return next(varied, next(named, columns[0]) if is_row_number(table, columns[0]) else columns[0])


def _names_an_id(name: str) -> bool:
    return is_id_name(name) or name.lower() in ("geneid", "entrez", "entrezid")


def _count(wanted: Sequence[str], names: list[str]) -> int:
    if exact := len(set(wanted).intersection(names)):
        return exact
    return sum(find(names, name, "the matrix") is not None for name in wanted[:5])


def _unique(
    labels: list[str], place: Callable[[int], str], hints: list[str] | None = None
) -> list[str]:
    """Keep each name that occurs once; tell the others apart by a second ID or by a count."""
    taken = set(labels)
    if len(taken) == len(labels) and "" not in taken:
        return labels
    counts, seen, unique = Counter(labels), Counter[str](), list(labels)
    for k, label in enumerate(labels):
        if label and counts[label] == 1:
            continue
        seen[label] += 1
        hint = hints[k] if hints and hints[k] else seen[label] if label else place(k)
        name = f"{label} [{hint}]".lstrip()
        while name in taken:
            name += "'"
        taken.add(name)
        unique[k] = name
    return unique
