"""Arrays of numbers whose names are kept apart from them: .npy and .h5ad."""

import warnings
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from surescreen.arrays import Ints, listing
from surescreen.files.delimited import read_text
from surescreen.files.grid import table_of
from surescreen.files.numbers import Notation
from surescreen.files.options import MAX_FEATURES, InputError, Reading
from surescreen.files.streamed import Streamed
from surescreen.files.table import Numbers, Table


class ArrayTable(Table):
    """A column of sample IDs, and then the columns of an array."""

    def __init__(
        self, source: str, values: Any, samples: list[str], features: list[str], na: tuple[str, ...]
    ) -> None:
        super().__init__(source, ["", *features], len(samples), Notation("point", ",", na))
        self._values, self._samples = values, samples
        self.features_in = "columns"

    def text(self, column: int, stop: int | None = None) -> list[str]:
        if column == 0:
            return self._samples[:stop]
        values = self.numbers(np.arange(self.length)[:stop], np.array([column])).values
        return [repr(float(value)).removesuffix(".0") for value in values[:, 0]]

    def row_text(self, row: int, columns: Ints) -> list[str]:
        return [self.text(column)[row] for column in columns]

    def is_text(self, column: int) -> bool:
        return column == 0

    def numbers(self, rows: Ints, columns: Ints) -> Numbers:
        return Numbers(Streamed(self._values, rows, columns - 1, self.notation.codes))


def read_npy(path: Path, reading: Reading) -> Table:
    """Map a .npy file into memory, and name its samples from `reading.samples`."""
    try:
        values = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, TokenError) as error:
        raise InputError(f"{path.name} is not a .npy array of numbers: {error}") from None
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        raise InputError(
            f"{path.name} must hold a matrix of real numbers, "
            f"not {values.dtype} with shape {values.shape}"
        )
    if max(values.shape) > MAX_FEATURES:
        raise InputError(f"{path.name} has more than {MAX_FEATURES:,} features")
    if reading.samples is None:
        raise InputError(
            f"{path.name} holds no sample IDs, and samples are never joined by position; "
            "list the IDs in the matrix's order, one per line, and pass that file as --samples"
        )
    samples = _lines(reading.samples, reading)
    fits = {"columns": values.shape[0] == len(samples), "rows": values.shape[1] == len(samples)}
    axes = [axis for axis in fits if fits[axis] and reading.features_in in (None, axis)]
    if len(axes) != 1:
        shape = f"{path.name} is {values.shape[0]:,} x {values.shape[1]:,}"
        if axes:
            raise InputError(f"{shape}; pass --features-in rows or --features-in columns")
        given = f" with --features-in {reading.features_in}" if reading.features_in else ""
        raise InputError(f"{shape}{given}, but {reading.samples.name} lists {len(samples):,} IDs")
    values = values.T if axes == ["rows"] else values
    count = values.shape[1]
    if reading.feature_names is None:
        features = [f"x{k}" for k in range(1, count + 1)]
    elif len(features := _lines(reading.feature_names, reading)) != count:
        raise InputError(
            f"{path.name} has {count:,} features, "
            f"but {reading.feature_names.name} lists {len(features):,} names"
        )
    return ArrayTable(path.name, values, samples, features, reading.na)


def read_h5ad(path: Path, reading: Reading) -> Table:
    """Read an AnnData file. A sparse matrix stays sparse, and `obs` can hold the outcome."""
    try:
        import anndata
    except ImportError:
        raise InputError(f"reading {path.name} needs the extra h5ad: pip install anndata") from None
    with warnings.catch_warnings(action="ignore"):  # repeated names get our own message
        try:
            data = anndata.read_h5ad(path)
        except (KeyError, TypeError) as error:
            raise InputError(f"{path.name} is not an AnnData file: {error}") from None
    values = data.layers.get(reading.layer) if reading.layer else data.X
    if values is None:
        layers = listing(data.layers, 12) or "none"
        raise InputError(
            f"{path.name} has no matrix {reading.layer or 'X'!r}; for --layer it has {layers}"
        )
    values = values.tocsc() if hasattr(values, "tocsc") else values
    samples = data.obs_names.tolist()
    table = ArrayTable(path.name, values, samples, data.var_names.tolist(), reading.na)
    cells = {
        str(name): ["" if absent else str(x) for x, absent in zip(each, each.isna(), strict=True)]
        for name, each in data.obs.items()
    }
    table.annotations = table_of(f"obs of {path.name}", {"": samples} | cells, table.notation)
    return table


def _lines(path: Path, reading: Reading) -> list[str]:
    return [line.strip() for line in read_text(path, reading.encoding).rstrip().splitlines()]
