"""Cells of text, as delimited files and worksheets hold them, and the table among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from surescreen.arrays import Flags, Ints
from surescreen.files.identifiers import is_id_name
from surescreen.files.numbers import MISSING_NUMBERS, Notation, looks_numeric
from surescreen.files.options import InputError
from surescreen.files.table import Numbers, Table, fold

_BLOCK_CELLS = 250_000
_MAX_TITLE_ROWS = 100
_PEEK_CELLS = 50
_SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    """Rows of any length: row i is `cells[starts[i]:starts[i + 1]]`, on line `lines[i]`."""

    cells: pa.Array
    starts: Ints
    lines: Ints
    unit: str = "line"

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> "Grid":
        """Hold rows that are numbered from 1, as in a worksheet."""
        cells = pa.array(chain.from_iterable(rows), pa.large_string())
        return cls(cells, np.cumsum([0, *map(len, rows)]), np.arange(len(rows)) + 1, "row")

    def row(self, row: int, most: int | None = None) -> list[str]:
        """Return the first cells of a row, without surrounding spaces."""
        cells = self.cells[self.starts[row] : self.starts[row + 1]][:most]
        return [cell.strip() for cell in cells.to_pylist()]

    def take(self, rows: Ints, columns: Ints) -> pa.Array:
        """Return a block row by row; a cell past the end of its row is null."""
        positions = self.starts[rows, np.newaxis] + columns
        beyond = positions >= self.starts[rows + 1, np.newaxis]
        mask = beyond.ravel() if beyond.any() else None
        return self.cells.take(pa.array(positions.ravel(), mask=mask))


class TextTable(Table):
    """Chosen rows and columns of a grid."""

    def __init__(
        self,
        source: str,
        names: list[str],
        notation: Notation,
        grid: Grid,
        rows: Ints,
        columns: Ints,
    ) -> None:
        super().__init__(source, names, len(rows), notation)
        self._grid, self._rows, self._columns = grid, rows, columns

    def text(self, column: int, stop: int | None = None) -> list[str]:
        return self._text(self._rows[:stop], self._columns[[column]])

    def row_text(self, row: int, columns: Ints) -> list[str]:
        return self._text(self._rows[[row]], self._columns[columns])

    def _text(self, rows: Ints, columns: Ints) -> list[str]:
        cells = self._grid.take(rows, columns).fill_null("")
        return pc.utf8_trim(cells, " \t\r\n\0\xa0\u200b\ufeff").to_pylist()

    def numbers(self, rows: Ints, columns: Ints) -> Numbers:
        values = np.empty((len(rows), len(columns)))
        words = np.zeros(values.shape, dtype=bool)
        step = max(_BLOCK_CELLS // max(len(columns), 1), 1)
        for start in range(0, len(rows), step):
            part = slice(start, start + step)
            cells = self._grid.take(self._rows[rows[part]], self._columns[columns])
            shape = values[part].shape
            values[part], words[part] = (x.reshape(shape) for x in self.notation.parse(cells))
        return Numbers(values, np.argwhere(words)) if words.any() else Numbers(values)

    def place(self, row: int) -> str:
        return f"{self._grid.unit} {self._grid.lines[self._rows[row]]}"


def find_table(grid: Grid, source: str, notation: Notation, wanted: Sequence[str]) -> TextTable:
    """Find the header and the rows, passing over titles, empty rows and footnotes.

    `wanted` holds column names that the caller will ask for, which mark the header if present.
    """
    filled = _filled(grid.cells)
    widths = np.diff(grid.starts)
    counts = np.add.reduceat(filled, grid.starts[:-1], dtype=np.int32) if len(filled) else widths
    rows: Ints = np.flatnonzero(counts)
    if not len(rows):
        raise InputError(f"{source} is empty")
    if counts.max() < 2:
        raise InputError(f"{source} has only one column; a table needs names and values")
    masks = [filled[grid.starts[row] : grid.starts[row + 1]] for row in rows[: 2 * _MAX_TITLE_ROWS]]
    at = _header_position(grid, rows, masks, wanted)
    header, above = rows[at], rows[:at]
    names = grid.row(header)
    rows, below = _without_footer(grid, rows[at + 1 :], counts, len(names))
    rows = _without_repeated_header(grid, _without_comments(grid, rows, counts, len(names)), names)
    if not len(rows):
        raise InputError(f"{source} has a header but no rows of data")
    if (widths[rows] == len(names) + 1).all():
        # R leaves out the name of the first column; other programs end each row with a separator.
        first, second = grid.row(rows[0], 2)
        if not filled[grid.starts[rows + 1] - 1].any():
            names = [*names, ""]
        # If the header does name the IDs, it lacks some other name, which is refused below.
        elif not is_id_name(names[0]) or looks_numeric(first) or not looks_numeric(second):
            names = ["", *names]
    columns = _used_columns(grid, rows, names, filled, source)
    table = TextTable(source, [names[k] for k in columns], notation, grid, rows, columns)
    _refuse_short_rows(table, widths[rows], columns)
    for skipped, where in ((above, "above the header"), (below, "below the table")):
        if len(skipped):
            first = " ".join(grid.row(skipped[0], 4)).strip()[:60]
            count = f"{len(skipped)} {grid.unit}{'s' * (len(skipped) > 1)}"
            table.notes.append(f"{source}: skipped {count} {where}, starting {first!r}")
    return table


def _filled(cells: pa.Array) -> Flags:
    blank = pc.or_(pc.equal(pc.binary_length(cells), 0), pc.ascii_is_space(cells))
    return ~blank.to_numpy(zero_copy_only=False)


def _header_position(grid: Grid, rows: Ints, masks: list[Flags], wanted: Sequence[str]) -> int:
    """The header is the first row that spans the columns which the rows below it fill."""
    body = [mask for mask in masks if mask.sum() > 1]
    usage = np.zeros(max(map(len, body), default=0))
    for mask in body:
        usage[: len(mask)] += mask
    used = np.flatnonzero(usage >= max(len(body) / 2, 1))
    needed = {fold(name) for name in wanted}
    peeks = [grid.row(row, _PEEK_CELLS) for row in rows[:_MAX_TITLE_ROWS]]
    holds = [bool(needed) and needed <= set(map(fold, peek)) for peek in peeks]
    candidate = None
    for at, peek in enumerate(peeks):
        gaps = used[~np.isin(used, np.flatnonzero(masks[at]))]
        following = peeks[at + 1] if at + 1 < len(peeks) else []
        names = [fold(cell) for cell in peek if cell]
        # A header may start like a comment, as "#SampleID" does, or end like a label: "Gene:".
        heads = _mostly_numbers(following) and not following[0].endswith(":")
        if peek[0].startswith("#") and not (heads or (holds[at] and not any(holds[at + 1 :]))):
            continue
        # With features in rows, an outcome's name starts a row of data instead.
        across = needed & set(names[1:]) or len(peek) == len(following) - 1
        if holds[at] and across and not any(map(looks_numeric, names)):
            return at
        if candidate is not None or len(gaps) == len(used) or len(gaps) > 1 + len(used) // 10:
            continue
        # These can be as wide as a header: a title over a narrow table, the details of an export,
        # and group names. The real header then follows.
        short = len(gaps) and gaps[0] != used[0]
        grouped = len(names) > 1 and len(set(names)) <= min(len(names) / 2 + 1, len(names) - 1)
        if (short or grouped) and _all_names(following, len(used)):
            continue
        detail = peek[0].endswith(":") and (short or not heads)
        if not detail and (masks[at].sum() > 1 or not short):
            candidate = at
    return int(np.argmax([mask.sum() > 1 for mask in masks])) if candidate is None else candidate


def _mostly_numbers(cells: list[str]) -> bool:
    return len(cells) > 1 and 2 * sum(map(looks_numeric, cells[1:])) >= len(cells) - 1


def _all_names(cells: list[str], width: int) -> bool:
    names = [cell for cell in cells if cell.lower() not in MISSING_NUMBERS]
    return len(names) >= min(width, _PEEK_CELLS) - 1 and not any(map(looks_numeric, names))


def _without_footer(grid: Grid, rows: Ints, counts: Ints, width: int) -> tuple[Ints, Ints]:
    end = len(rows)
    while end > 1:
        row = rows[end - 1]
        first = next(filter(None, grid.row(row, _PEEK_CELLS)), "")
        apart = grid.lines[row] > grid.lines[rows[end - 2]] + 1
        # A name alone may be a row of missing values, so a remark must also look like one.
        prose = apart or " " in first or not first[:1].isalnum()
        # "Source: Smith, 2020" is split at its comma.
        split = apart and ": " in first and grid.starts[row + 1] - grid.starts[row] < width
        remark = (counts[row] == 1 and width > 1 and prose) or split
        if not (remark or _is_summary(grid, rows[:end], first)):
            break
        end -= 1
    return rows[:end], rows[end:]


def _is_summary(grid: Grid, rows: Ints, first: str) -> bool:
    """A row of totals ends the table, whereas a class such as "average" also occurs above."""
    if not _SUMMARY.fullmatch(first):
        return False
    column = np.array([grid.row(rows[-1], _PEEK_CELLS).index(first)])
    return not pc.equal(grid.take(rows[:-1], column), first).true_count


def _without_comments(grid: Grid, rows: Ints, counts: Ints, width: int) -> Ints:
    """An ID can start with # too, so a comment stands alone, or is a short row of prose."""
    firsts = pc.ascii_ltrim_whitespace(grid.cells.take(grid.starts[rows]))
    marked, spaced = (np.asarray(pc.starts_with(firsts, mark)) for mark in ("#", "# "))
    short = grid.starts[rows + 1] - grid.starts[rows] < width
    return rows[~((marked & (counts[rows] == 1)) | (spaced & short))]


def _without_repeated_header(grid: Grid, rows: Ints, names: list[str]) -> Ints:
    """Files that were pasted together hold the header again."""
    last = pc.equal(grid.take(rows, np.array([len(names) - 1])), names[-1]).fill_null(False)
    suspects = rows[last.to_numpy(zero_copy_only=False)] if names[-1] else []
    return rows[~np.isin(rows, [row for row in suspects if grid.row(row) == names])]


def _used_columns(grid: Grid, rows: Ints, names: list[str], filled: Flags, source: str) -> Ints:
    starts, ends = grid.starts[rows], grid.starts[rows + 1]
    for k in np.flatnonzero(ends - starts > len(names)):
        if filled[starts[k] + len(names) : ends[k]].any():
            raise InputError(
                f"{source}, line {grid.lines[rows[k]]} has {ends[k] - starts[k]} fields, but the "
                f"header has {len(names)}; is a name missing, or the separator inside a value?"
            )

    def has_values(column: int) -> bool:
        return bool(filled[(starts + column)[starts + column < ends]].any())

    return np.array([k for k, name in enumerate(names) if name or has_values(k)])


def _refuse_short_rows(table: TextTable, widths: Ints, columns: Ints) -> None:
    """Some programs leave out empty remarks at the end of a row; a lost number shifts the rest."""
    for position in np.flatnonzero(columns >= widths.min())[::-1].tolist():
        if not table.is_text(position) and any(table.text(position)):
            row = int(np.argmax(widths <= columns[position]))
            raise InputError(
                f"{table.source}, {table.place(row)} has {widths[row]} fields, but the header has "
                f"{columns[-1] + 1}; is the file cut short, or a value left out?"
            )


def table_of(source: str, columns: dict[str, list[str]], notation: Notation) -> TextTable:
    """Make a table of columns of text that are already known."""
    rows = list(zip(*columns.values(), strict=True))
    grid = Grid.from_rows(rows)
    return TextTable(
        source, list(columns), notation, grid, np.arange(len(rows)), np.arange(len(columns))
    )
