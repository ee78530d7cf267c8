"""What a user can say about their files, and the limits on them. Nothing heavy is imported."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Axis = Literal["rows", "columns"]
Decimal = Literal["point", "comma"]

MODEL_FILE = "model.json"

MAX_TEXT_BYTES = 2 * 10**9
MAX_WORKBOOK_BYTES = 300 * 10**6
MAX_PARQUET_FOOTER_BYTES = 10**9
MAX_FEATURES = 20_000_000


class InputError(ValueError):
    """A file cannot be used. The message names the place, and the flag that helps."""


@dataclass(frozen=True)
class Reading:
    """Settings for what the files themselves leave open. Each is the flag of the same name.

    Attributes
    ----------
    features_in : {"rows", "columns"}, optional
        Which way round the matrix is.
    id : str, optional
        The column of sample IDs, in whichever files have it.
    feature_id : str, optional
        The column that names the features, when they are in rows.
    exclude : tuple of str
        Columns or rows of the matrix that are not features.
    na : tuple of str
        Further spellings of a missing value.
    event_value, censored_value : tuple of str
        The status codes. If only one side is given, the column may hold one other code.
    separator, decimal : str, optional
        The field separator of the matrix, and the decimal mark of all files.
    encoding : str
        The encoding of text files that have no byte-order mark.
    sheet, outcomes_sheet, layer : str, optional
        The worksheet of the matrix and of the outcomes, and the layer of an .h5ad file.
    samples, feature_names : Path, optional
        For a .npy matrix, text files with one name per line.
    """

    features_in: Axis | None = None
    id: str | None = None
    feature_id: str | None = None
    exclude: tuple[str, ...] = ()
    na: tuple[str, ...] = ()
    event_value: tuple[str, ...] = ()
    censored_value: tuple[str, ...] = ()
    separator: str | None = None
    decimal: Decimal | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    outcomes_sheet: str | None = None
    layer: str | None = None
    samples: Path | None = None
    feature_names: Path | None = None
