"""Cells of text as numbers. A cell is a number, a missing value or a word, and never a guess."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from surescreen.arrays import Flags, Floats
from surescreen.files.options import Decimal, Reading

MISSING_LABELS = frozenset(
    {"", "na", "n/a", "#n/a", "<na>", "nan", "null", ".", "?", "--", "'--"}
    | {"[not available]", "[not applicable]", "[not evaluated]", "[unknown]", "[discrepancy]"}
)
# Among labels, these can be a class of their own.
MISSING_NUMBERS = MISSING_LABELS | {"none", "-nan", "-", "–", "—", "n.a."}

_PLAIN = r"^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)$"
_IS_PLAIN = re.compile(_PLAIN, re.IGNORECASE | re.ASCII).match
_EVIDENCE_CELLS = 200_000


def _spelled(mark: str, other: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}([{other} '’]\d{{3}})+"
    return rf"^[+-]?(({grouped}|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?$"


_SPELLED = {"point": _spelled(".", ","), "comma": _spelled(",", ".")}
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Notation:
    """How one file writes numbers. `doubtful` holds the marks whose meaning it leaves open."""

    decimal: Decimal = "point"
    doubtful: str = ""
    na: tuple[str, ...] = ()

    @cached_property
    def codes(self) -> tuple[float, ...]:
        """The numbers among `na`, which are missing however they are written or stored."""
        numbers = map(Notation(self.decimal)._read, self.na)
        return tuple(number for number in numbers if number is not None and number == number)

    def parse(self, cells: pa.Array) -> tuple[Floats, Flags]:
        """Return the cells' numbers, NaN where there is none, and which cells are words."""
        words = np.zeros(len(cells), dtype=bool)
        absent = pc.is_in(cells, pa.array(["", "NA", *self.na], cells.type))
        if absent.true_count:
            cells = pc.if_else(absent, None, cells)
        plain = cells
        if self.decimal == "comma" or "." in self.doubtful:
            # A point may separate thousands here, so such cells must miss the fast path.
            plain = pc.replace_substring(plain, ".", "_")
        if self.decimal == "comma":
            plain = pc.replace_substring(plain, ",", ".")
        with suppress(pa.ArrowInvalid):
            return without_codes(_floats(plain), self.codes), words
        is_plain = pc.match_substring_regex(plain, _PLAIN, ignore_case=True).fill_null(True)
        values = _floats(pc.if_else(is_plain, plain, None)).copy()
        rest = ~is_plain.to_numpy(zero_copy_only=False)
        distinct = cells.filter(rest).dictionary_encode()
        read = [self.number(cell) for cell in distinct.dictionary.to_pylist()]
        values[rest] = np.array(read, dtype=float)[distinct.indices]
        words[rest] = np.array([number is None for number in read], dtype=bool)[distinct.indices]
        return without_codes(values, self.codes), words

    def number(self, cell: str) -> float | None:
        """Read one cell however it is spelled: NaN if it is missing, None if it is a word."""
        number = self._read(cell)
        return np.nan if number in self.codes else number

    def _read(self, cell: str) -> float | None:
        text = cell.strip()
        if text.lower() in MISSING_NUMBERS or text in self.na:
            return np.nan
        if self.decimal == "point" and "." not in self.doubtful and _IS_PLAIN(text):
            return float(text)
        if text.lower().lstrip("+-") in ("inf", "infinity"):
            return -np.inf if text.startswith("-") else np.inf
        if not text.isascii():
            # Unlike a full normalisation, this does not turn 10² into 102.
            text = "".join(map(_narrow, text)).replace("−", "-")
        if not re.match(_SPELLED[self.decimal], text) or self.is_doubtful(text):
            return None
        text = re.sub("[. '’]" if self.decimal == "comma" else "[, '’]", "", text)
        return float(text.replace(",", "."))

    def is_doubtful(self, cell: str) -> bool:
        """Tell whether a cell, such as 1,234, could be either of two numbers."""
        return bool(_EITHER.fullmatch(cell.strip())) and cell.strip()[-4] in self.doubtful

    def is_missing_label(self, cell: str) -> bool:
        """Tell whether a cell of a column of labels is a missing value."""
        return cell.lower() in MISSING_LABELS or cell in self.na or self._read(cell) in self.codes

    def complaint(self, cell: str) -> str:
        """Say why a cell among numbers was not read, and what to do."""
        if self.is_doubtful(cell):
            return (
                f"{cell!r}, where {cell.strip()[-4]!r} could mark decimals or thousands; "
                "pass --decimal comma or --decimal point"
            )
        if looks_numeric(cell):
            return f"{cell!r}, but the file was read with a decimal {self.decimal} (see --decimal)"
        return (
            f"{cell!r}, which is not a number. Correct it, or pass --na {cell!r} if it is missing"
        )


def find_notation(cells: pa.Array, reading: Reading, semicolons: bool = False) -> Notation:
    """Take the decimal mark from the cells that can be read in only one way."""
    if len(cells) > _EVIDENCE_CELLS:
        cells = cells.take(np.linspace(0, len(cells) - 1, _EVIDENCE_CELLS).astype(np.int64))
    if not (semicolons or reading.decimal) and not pc.match_substring(cells, ",").true_count:
        # A comma that the sample missed is then a word or doubtful, and is reported either way.
        return Notation("point", ",", reading.na)
    cells = pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, r"\p{Zs}", " "))
    point, comma = (pc.match_substring_regex(cells, pattern) for pattern in _SPELLED.values())
    points, commas = pc.and_not(point, comma).true_count, pc.and_not(comma, point).true_count
    # One flag serves two files, so it yields to a file whose own numbers all say otherwise.
    if reading.decimal and bool(points) == bool(commas):
        return Notation(reading.decimal, "", reading.na)
    if points or commas:
        return Notation("comma" if commas > points else "point", "", reading.na)
    # Where semicolons are the custom, counts are written 987 and 1.234.
    counts = semicolons and pc.match_substring_regex(cells, r"^\d{3}$").true_count
    return Notation("point", ",." if counts else ",", reading.na)


def without_codes(values: NDArray[Any], codes: tuple[float, ...]) -> NDArray[Any]:
    """Put NaN in the place of the numbers that stand for a missing value."""
    for code in codes:
        # A Python float is compared at the array's precision, so -99.9 is found in float32 too.
        values = np.where(values == code, np.nan, values)
    return values


def looks_numeric(cell: str) -> bool:
    """Tell whether a cell is a number with either decimal mark."""
    return any(re.match(pattern, cell.strip()) for pattern in _SPELLED.values())


def _narrow(character: str) -> str:
    if unicodedata.decomposition(character).startswith(("<wide>", "<noBreak>")):
        return unicodedata.normalize("NFKC", character)
    return character


def _floats(cells: pa.Array) -> Floats:
    return pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
