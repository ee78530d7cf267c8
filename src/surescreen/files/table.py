"""What every file format is read into: named columns that give text or numbers on demand."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import numpy as np
import pyarrow as pa

from surescreen.arrays import Ints, listing
from surescreen.files.numbers import Notation
from surescreen.files.options import Axis, InputError

PEEK_ROWS = 200
_MAX_SUGGESTION_NAMES = 50_000


@dataclass(frozen=True)
class Numbers:
    """A block of a table, with NaN for words, whose (row, column) positions are in `words`."""

    values: Any
    words: Ints = field(default_factory=lambda: np.empty((0, 2), dtype=np.intp))


class Table(ABC):
    """The header and the rows of one file.

    Attributes
    ----------
    source : str
        What messages call the file.
    notes : list of str
        What was skipped or assumed while reading.
    features_in : {"rows", "columns"} or None
        Set if the format decides it.
    annotations : Table or None
        Facts about the samples that the format holds beside the matrix.
    """

    def __init__(self, source: str, names: list[str], length: int, notation: Notation) -> None:
        self.source, self.names, self.length, self.notation = source, names, length, notation
        self.notes: list[str] = []
        self.features_in: Axis | None = None
        self.annotations: Table | None = None

    @abstractmethod
    def text(self, column: int, stop: int | None = None) -> list[str]:
        """Return a column's cells as written, without surrounding spaces."""

    @abstractmethod
    def row_text(self, row: int, columns: Ints) -> list[str]:
        """Return some cells of a row, as `text` does."""

    @abstractmethod
    def numbers(self, rows: Ints, columns: Ints) -> Numbers:
        """Read a block as numbers."""

    def place(self, row: int) -> str:
        """Say where a user finds a row."""
        return f"row {row + 1}"

    def is_text(self, column: int) -> bool:
        """Tell whether a column starts with more words than numbers."""
        read = [self.notation.number(cell) for cell in self.text(column, PEEK_ROWS)]
        return read.count(None) > sum(number == number for number in read if number is not None)


@contextmanager
def naming_errors(source: str) -> Iterator[None]:
    """Say which file is at fault when the system or Arrow cannot read it."""
    try:
        yield
    except (OSError, pa.ArrowException) as error:
        reason = getattr(error, "strerror", None) or " ".join(str(error).split())
        raise InputError(f"{source} cannot be read: {reason}") from None


def fold(name: str) -> str:
    """Remove the differences that a person typing a name would not see or mind."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def find(names: Sequence[str], wanted: str, source: str) -> int | None:
    """Find a name as written or, failing that, in another letter case."""
    found = [k for k, name in enumerate(names) if name == wanted]
    if not found:
        folded = fold(wanted)
        found = [k for k, name in enumerate(names) if fold(name) == folded]
    if len(found) > 1:
        raise InputError(f"{source} has {wanted!r} {len(found)} times; rename all but one")
    return found[0] if found else None


def require(names: Sequence[str], wanted: str, source: str, flag: str) -> int:
    """Find the column that a flag names, or say what the file has instead."""
    if (position := find(names, wanted, source)) is not None:
        return position
    folded = {fold(name): name for name in names[:_MAX_SUGGESTION_NAMES]}
    close = [folded[name] for name in get_close_matches(fold(wanted), folded)]
    hint = f"did you mean {listing(close)}?" if close else f"it has {listing(names, 12)}"
    if "," in wanted and flag in ("--adjust", "--exclude"):
        hint = f"to name several, repeat {flag} for each"
    raise InputError(f"{source} has no column {wanted!r} ({flag}); {hint}")
