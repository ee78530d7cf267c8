"""Parquet files, read a few columns at a time."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from surescreen.arrays import Ints, listing
from surescreen.files.numbers import Notation, without_codes
from surescreen.files.options import MAX_FEATURES, MAX_PARQUET_FOOTER_BYTES, InputError, Reading
from surescreen.files.streamed import Streamed
from surescreen.files.table import Numbers, Table, naming_errors

IN_MEMORY_BYTES = 100 * 10**6
_BATCH_CELLS = 1_000_000
_BATCH_COLUMNS = 2000


class ParquetTable(Table):
    """A Parquet file. The index that pandas stores last comes first here."""

    def __init__(self, path: Path, reading: Reading) -> None:
        _refuse_huge_footer(path)
        self._file = pq.ParquetFile(
            path,
            pre_buffer=False,
            # Arrow's own limits stop just short of a million columns.
            thrift_string_size_limit=MAX_PARQUET_FOOTER_BYTES,
            thrift_container_size_limit=MAX_FEATURES,
        )
        schema, length = self._file.schema_arrow, self._file.metadata.num_rows
        if not (length and len(schema)):
            raise InputError(f"{path.name} is empty")
        self._types = dict(zip(schema.names, schema.types, strict=True))
        if len(self._types) < len(schema):
            names, counts = np.unique(schema.names, return_counts=True)
            raise InputError(f"{path.name} repeats the column {listing(names[counts > 1])}")
        stored = (schema.pandas_metadata or {}).get("index_columns", [])
        self._ranges = {
            name: ids for name, ids in _named_ranges(stored, length) if name not in self._types
        }
        index = [
            *self._ranges,
            *(name for name in stored if isinstance(name, str) and name in self._types),
        ]
        self._types |= dict.fromkeys(self._ranges, pa.int64())
        self._fields = index + [name for name in self._types if name not in index]
        shown = ["" if name.startswith("__index_level_") else name for name in self._fields]
        notation = Notation("point", "" if reading.decimal == "point" else ",", reading.na)
        super().__init__(path.name, shown, length, notation)

    def text(self, column: int, stop: int | None = None) -> list[str]:
        return _strings(self._read([column])[0][:stop])

    def row_text(self, row: int, columns: Ints) -> list[str]:
        return [_strings(self._read([column])[0][row : row + 1])[0] for column in columns]

    def is_text(self, column: int) -> bool:
        return not _is_number(self._types[self._fields[column]]) and super().is_text(column)

    def numbers(self, rows: Ints, columns: Ints) -> Numbers:
        kinds = {self._types[self._fields[column]] for column in columns}
        dtype = np.dtype(np.float32 if kinds == {pa.float32()} else np.float64)
        shape = (len(columns), len(rows))
        # Screening passes over the matrix many times, so a large one is decoded once, to disk.
        large = shape[0] * shape[1] * dtype.itemsize > IN_MEMORY_BYTES
        words = [np.empty((0, 2), dtype=np.intp)]
        step = min(max(_BATCH_CELLS // max(self.length, 1), 1), _BATCH_COLUMNS)
        with tempfile.TemporaryFile() as spill:
            for start in range(0, len(columns), step):
                batch = self._read(columns[start : start + step].tolist())
                for position, column in enumerate(batch, start):
                    values, is_word = self._floats(column)
                    spill.write(values[rows].astype(dtype).data)
                    if is_word is not None and len(found := np.flatnonzero(is_word[rows])):
                        words.append(np.column_stack([found, np.full(len(found), position)]))
            pa.default_memory_pool().release_unused()
            spill.seek(0)
            if not large:
                return Numbers(np.fromfile(spill, dtype).reshape(shape).T, np.vstack(words))
            mapped = np.memmap(spill, dtype, "r", shape=shape)
        return Numbers(
            Streamed(mapped.T, np.arange(shape[1]), np.arange(shape[0])), np.vstack(words)
        )

    def _read(self, columns: list[int]) -> list[pa.ChunkedArray]:
        names = [self._fields[column] for column in columns]
        with naming_errors(self.source):
            batch = self._file.read(names, use_threads=False)
        return [self._ranges[name] if name in self._ranges else batch[name] for name in names]

    def _floats(self, column: pa.ChunkedArray) -> tuple[Any, Any]:
        if _is_number(column.type):
            if not pa.types.is_floating(column.type):
                column = column.cast(pa.float64(), safe=False)
            return without_codes(column.to_numpy(), self.notation.codes), None
        return self.notation.parse(pa.array(_strings(column), pa.string()))


def _named_ranges(indexes: list[Any], length: int) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """pandas describes consecutive IDs in place of storing them. Unnamed, they only number rows."""
    for index in indexes:
        if isinstance(index, dict) and index["name"] is not None:
            ids = np.arange(index["start"], index["stop"], index["step"])
            # Another program may have dropped rows and kept the description.
            if len(ids) == length:
                yield str(index["name"]), pa.chunked_array([ids])


def _is_number(kind: pa.DataType) -> bool:
    tests = (pa.types.is_floating, pa.types.is_integer, pa.types.is_decimal, pa.types.is_boolean)
    return any(test(kind) for test in tests)


def _strings(column: pa.ChunkedArray) -> list[str]:
    suffix = ".0" if pa.types.is_floating(column.type) else ""
    cells = column.to_pylist()
    return ["" if cell is None else str(cell).strip().removesuffix(suffix) for cell in cells]


def _refuse_huge_footer(path: Path) -> None:
    """The footer describes every column and is read whole; its length ends the file."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 8, 0))
        end = file.read()
    if end[4:] == b"PAR1" and int.from_bytes(end[:4], "little") > MAX_PARQUET_FOOTER_BYTES:
        raise InputError(
            f"{path.name} has too many columns to open (over {MAX_PARQUET_FOOTER_BYTES / 1e9:g} GB "
            "of column descriptions); save it with the features in rows, or as .npy"
        )
