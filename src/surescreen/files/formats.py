"""Choose the reader for a file by its extension."""

from collections.abc import Sequence
from pathlib import Path

from surescreen.files.delimited import read_delimited
from surescreen.files.options import InputError, Reading
from surescreen.files.table import Table, naming_errors

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
_UNREAD = (".zip", ".tar", ".xz", ".npz", ".rds", ".rdata", ".rda", ".mat", ".h5", ".pkl", ".sav")


def read_table(
    path: Path, reading: Reading, wanted: Sequence[str] = (), sheet_flag: str = "--sheet"
) -> Table:
    """Read any supported file. An unknown extension is taken for delimited text.

    Parameters
    ----------
    path : Path
    reading : Reading
    wanted : sequence of str
        Columns that the caller will ask for; they help to find the header and the worksheet.
    sheet_flag : str
        The flag that messages suggest for choosing a worksheet.
    """
    for file in filter(None, (path, reading.samples, reading.feature_names)):
        if not file.is_file():
            raise InputError(f"{file} {'is not a file' if file.exists() else 'does not exist'}")
    if path.stat().st_size == 0:
        raise InputError(f"{path.name} is empty")
    suffix = path.suffix.lower()
    for flag, value, suffixes in (
        ("--samples", reading.samples, [".npy"]),
        ("--feature-names", reading.feature_names, [".npy"]),
        ("--layer", reading.layer, [".h5ad"]),
        (sheet_flag, reading.sheet, WORKBOOKS),
    ):
        if value is not None and suffix not in suffixes:
            raise InputError(f"{flag} is for {suffixes[0]} files, which {path.name} is not")
    with naming_errors(path.name):
        return _read(path, suffix, reading, wanted, sheet_flag)


def _read(path: Path, suffix: str, reading: Reading, wanted: Sequence[str], flag: str) -> Table:
    # Each reader's library is imported only for its own format.
    if suffix in WORKBOOKS:
        from surescreen.files.workbook import read_workbook

        return read_workbook(path, reading, wanted, flag)
    if suffix in _PARQUET:
        from surescreen.files.parquet import ParquetTable

        return ParquetTable(path, reading)
    if suffix in (".npy", ".h5ad"):
        from surescreen.files.binary import read_h5ad, read_npy

        return (read_npy if suffix == ".npy" else read_h5ad)(path, reading)
    if suffix in _UNREAD:
        raise InputError(
            f"{path.name} is not in a format that can be read: unpack it, or save it as "
            "CSV or TSV (which may be gzipped), Excel, Parquet, .npy or .h5ad"
        )
    return read_delimited(path, reading, wanted)
