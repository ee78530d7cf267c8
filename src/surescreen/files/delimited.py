"""Text files with separated fields: CSV, TSV, R's tables, cBioPortal and GEO series matrices."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import webencodings

from surescreen.files.grid import Grid, find_table, table_of
from surescreen.files.numbers import Notation, find_notation, looks_numeric
from surescreen.files.options import MAX_TEXT_BYTES, InputError, Reading
from surescreen.files.table import Table

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_SEPARATORS = "\t;,|"
_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_QUOTED = re.compile('"[^"]*"')
_UNIT = "\x1f"
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 500_000
_GEO_BEGIN, _GEO_END = "!series_matrix_table_begin", "!series_matrix_table_end"


def read_text(path: Path, encoding: str) -> str:
    """Read a file that may be compressed. A byte-order mark overrides `encoding`."""
    too_large = InputError(
        f"{path.name} holds more than {MAX_TEXT_BYTES / 1e9:g} GB of text; "
        "save it as Parquet or .npy, which are streamed"
    )
    if (size := path.stat().st_size or 1) > MAX_TEXT_BYTES:
        raise too_large
    with pa.input_stream(path, compression=COMPRESSIONS.get(path.suffix.lower())) as stream:
        # A compressed file tells its size only as it unpacks.
        chunks = list(islice(iter(lambda: stream.read(size), b""), MAX_TEXT_BYTES // size + 1))
    if sum(map(len, chunks)) > MAX_TEXT_BYTES:
        raise too_large
    data = b"".join(chunks)
    del chunks
    try:
        return webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError:
        raise InputError(f"--encoding {encoding!r} is unknown; try windows-1252") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path.name} is not {encoding} text (line {line}). Save it as UTF-8, or name its "
            "encoding: Excel on Western Windows needs --encoding windows-1252"
        ) from None


def read_delimited(path: Path, reading: Reading, wanted: Sequence[str]) -> Table:
    """Read the table in a text file."""
    text = read_text(path, reading.encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    preamble, skipped = "", 0
    if text.startswith(("!", '"!')) and _GEO_BEGIN in text:
        preamble, _, text = text.partition(_GEO_BEGIN)
        text, ended, _ = text.partition(_GEO_END)
        if not ended:
            raise InputError(f"{path.name} lacks the line {_GEO_END}; is the download cut short?")
        skipped = preamble.count("\n")
    lines = text.replace("\r", "\n").split("\n")
    del text
    separator = _given_separator(reading.separator) or _find_separator(lines)
    grid = _split(lines, separator, skipped, path.name)
    notation = find_notation(grid.cells, reading, semicolons=separator == ";")
    table = find_table(grid, path.name, notation, wanted)
    if notation.decimal == "comma":
        table.notes.append(f"{path.name}: numbers were read with a decimal comma")
    if preamble:
        table.features_in = "rows"
        table.annotations = _geo_characteristics(preamble, table)
    return table


def _given_separator(name: str | None) -> str | None:
    separator = _NAMED_SEPARATORS.get(name or "", name)
    if separator is not None and len(separator) != 1:
        raise InputError(f"--separator must be one character, 'tab' or 'space', not {name!r}")
    return separator


def _find_separator(lines: list[str]) -> str:
    """Take the separator that gives the most lines the same number of fields."""
    sample: list[str] = []
    for line in lines:
        if line.strip() and not line.startswith("#"):
            sample.append(_QUOTED.sub("quoted", line))
        if len(sample) >= _SAMPLE_LINES or (
            len(sample) > 4 and sum(map(len, sample[1:])) > _SAMPLE_CHARACTERS
        ):
            break

    def merit(separator: str) -> tuple[int, int]:
        rows = [line.split(None if separator == " " else separator) for line in sample]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0, 0
        return max(widths.values()), sum(looks_numeric(x) for row in rows[-5:] for x in row[:50])

    merits = {each: merit(each) for each in _SEPARATORS if any(each in line for line in sample)}
    best = max(merits, key=merits.__getitem__, default=" ")
    if best != " " and all(" " in line for line in sample[1:]):
        # Names and remarks hold spaces too, so spaces must also set more numbers apart.
        (agreeing, numbers), (spaced, spaced_numbers) = merits[best], merit(" ")
        return " " if spaced >= agreeing and spaced_numbers > numbers else best
    return best if merits.get(best, (0,))[0] > 1 or len(sample) < 3 else " "


def _fields(lines: Iterator[str], separator: str, strict: bool = True) -> list[str]:
    """Split the next record, which takes further lines if a quoted field spans them."""
    line = next(lines)
    if '"' not in line:
        return line.split(None if separator == " " else separator)
    rest = (f"\n{more}" for more in lines)
    first = line.strip() if separator == " " else line
    # Only a field that runs on needs strictness: it tells a lost quote from a long remark.
    strict = strict and line.count('"') % 2 == 1
    records = csv.reader(
        chain([first], rest), delimiter=separator, skipinitialspace=True, strict=strict
    )
    return next(records)


def _split(lines: list[str], separator: str, skipped: int, source: str) -> Grid:
    """Split all records in one pass of Arrow, after the csv module has taken off any quotes."""
    records, numbers = [], []
    numbered = enumerate(lines, skipped + 1)
    for number, line in numbered:
        if not line or line.isspace():
            continue
        if _UNIT in line:
            raise InputError(f"{source}, line {number} holds control characters; is it a table?")
        numbers.append(number)
        quoted = line.rfind('"')
        if separator != " " and (quoted < 0 or line.startswith("#")):
            records.append(line.replace(separator, _UNIT))
            continue
        # Often only the name is quoted, and the numbers after it can skip the slower parser.
        end = line.find(separator, quoted) if line.count('"') % 2 == 0 else -1
        head, tail = (line, "") if end < 0 or separator == " " else (line[:end], line[end:])
        try:
            fields = _fields(chain([head], (more for _, more in numbered)), separator)
        except csv.Error:
            raise InputError(f"{source}, line {number} has a quote that is not closed") from None
        records.append(_UNIT.join(fields) + tail.replace(separator, _UNIT))
    lines.clear()
    rows = pc.split_pattern(pa.array(records, pa.large_string()), _UNIT)
    return Grid(rows.values, rows.offsets.to_numpy().astype(np.intp), np.array(numbers))


def _geo_characteristics(preamble: str, matrix: Table) -> Table | None:
    """GEO lists each sample's traits as "name: value", in no fixed order."""
    samples = matrix.names[1:]
    columns = {"geo_accession": samples}
    for line in re.findall(r"^!Sample_characteristics.*", preamble, re.MULTILINE):
        cells = _fields(iter([line.replace("\r", " ")]), "\t", strict=False)[1:]
        for position, cell in enumerate(cells[: len(samples)]):
            name, colon, value = cell.partition(":")
            if colon:
                columns.setdefault(name.strip(), [""] * len(samples))[position] = value
    source = f"the sample characteristics of {matrix.source}"
    notation = Notation("point", ",", matrix.notation.na)
    return table_of(source, columns, notation) if len(columns) > 1 else None
