"""Excel and OpenDocument workbooks."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from surescreen.arrays import listing
from surescreen.files.grid import Grid, find_table
from surescreen.files.numbers import find_notation, looks_numeric
from surescreen.files.options import MAX_WORKBOOK_BYTES, InputError, Reading
from surescreen.files.table import Table, find, fold

_PEEK_ROWS = 100
_MAX_CELLS = 100_000_000


def read_workbook(path: Path, reading: Reading, wanted: Sequence[str], flag: str) -> Table:
    """Read `reading.sheet`, or else the one worksheet that can be meant; `flag` chooses it."""
    if path.stat().st_size > MAX_WORKBOOK_BYTES:
        raise InputError(
            f"{path.name} is larger than {MAX_WORKBOOK_BYTES // 10**6} MB; save it as CSV"
        )
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {name: _rows(book, name, path) for name in _names(book, reading, path, flag)}
            several = len(book.sheet_names) > 1
    except CalamineError as error:
        raise InputError(
            f"{path.name} cannot be read as a workbook ({error}); if it is text, rename it to .txt"
        ) from None
    name = _choose(sheets, wanted, path, flag)
    rows = sheets[name]
    # Only numbers that were typed as text say anything about the decimal mark.
    typed = pa.array([cell for row in rows for cell in row if type(cell) is str], pa.string())
    notation = find_notation(typed, reading)
    mark = "," if notation.decimal == "comma" else "."
    grid = Grid.from_rows([[_text(cell, mark) for cell in row] for row in rows])
    source = f"{path.name} (sheet {name!r})" if several else path.name
    table = find_table(grid, source, notation, wanted)
    if several and not reading.sheet:
        table.notes.append(f"{path.name}: read the sheet {name!r}; {flag} chooses another")
    edge = (cell for k, row in enumerate(rows) for cell in (row if k == 0 else row[:1]))
    if dates := [_text(cell, mark) for cell in edge if isinstance(cell, datetime.date)]:
        table.notes.append(
            f"{source}: some names are dates ({listing(dates, 3)}); "
            "Excel does that to genes such as SEPT2 and MARCH1"
        )
    return table


def _names(book: CalamineWorkbook, reading: Reading, path: Path, flag: str) -> list[str]:
    if reading.sheet is None:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    if (position := find(book.sheet_names, reading.sheet, path.name)) is None:
        names = listing(book.sheet_names, 12)
        raise InputError(f"{path.name} has no sheet {reading.sheet!r} ({flag}); it has {names}")
    return [book.sheet_names[position]]


def _rows(book: CalamineWorkbook, name: str, path: Path) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.height * sheet.width > _MAX_CELLS:
        raise InputError(f"{path.name}, sheet {name!r} has more than {_MAX_CELLS:,} cells")
    # Otherwise #DIV/0! would pass for an empty cell.
    return sheet.to_python(skip_empty_area=False, preserve_errors=True)


def _choose(
    sheets: dict[str, list[list[Any]]], wanted: Sequence[str], path: Path, flag: str
) -> str:
    peeks = {
        name: [[_text(cell, ".") for cell in row] for row in rows[:_PEEK_ROWS]]
        for name, rows in sheets.items()
    }
    needed = set(map(fold, wanted))

    def has_wanted(rows: list[list[str]]) -> bool:
        return bool(needed) and needed <= {fold(cell) for row in rows for cell in row}

    def has_numbers(rows: list[list[str]]) -> bool:
        return sum(any(map(looks_numeric, row[1:50])) for row in rows) > 2

    for fits in (has_wanted, has_numbers, bool):
        names = [name for name, rows in peeks.items() if fits(rows)]
        if len(names) == 1:
            return names[0]
        if names:
            raise InputError(
                f"{path.name} has tables on the sheets {listing(names, 12)}; choose with {flag}"
            )
    raise InputError(f"{path.name} is empty")


def _text(cell: Any, mark: str) -> str:
    if type(cell) is float:
        # A workbook stores the ID 17 as 17.0.
        return repr(cell).removesuffix(".0").replace(".", mark)
    return cell if type(cell) is str else str(getattr(cell, "value", cell))
