"""The printed numbers. Only verdicts and reports read them."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from surescreen.arrays import listing

Verdict = Literal["agrees", "differs", "erratum", "unpublished"]

_VALUE_COLUMNS = ("printed", "decimals", "replicates", "note")


@dataclass(frozen=True)
class Note:
    """A remark on a printed number; an erratum is one that calls the number itself defective."""

    code: str
    erratum: bool
    text: str


@dataclass(frozen=True)
class Printed:
    """A number as printed, with the precision and replicates behind it."""

    text: str
    decimals: int
    replicates: int
    notes: tuple[Note, ...]


class Published:
    """A supplement's numbers, keyed by every column but printed, decimals, replicates and note."""

    def __init__(self, numbers: Path, notes: Path) -> None:
        known = {
            row["code"]: Note(row["code"], row["erratum"] == "true", row["text"])
            for row in read_rows(notes)
        }
        rows = read_rows(numbers)
        if absent := set(_VALUE_COLUMNS) - set(rows[0] if rows else ()):
            raise ValueError(f"{numbers} has no column {listing(sorted(absent))}")
        for row in rows:
            if not re.fullmatch(r"\d+ [1-9]\d*", f"{row['decimals']} {row['replicates']}"):
                raise ValueError(f"{numbers.name}: decimals and replicates must be counts in {row}")
            float(row["printed"])
        self._keys = [column for column in rows[0] if column not in _VALUE_COLUMNS]
        self._printed = {
            tuple(row[key] for key in self._keys): Printed(
                row["printed"],
                int(row["decimals"]),
                int(row["replicates"]),
                tuple(
                    known.get(code, Note(code, False, code))
                    for code in filter(None, row["note"].split(";"))
                ),
            )
            for row in rows
        }

    def __len__(self) -> int:
        return len(self._printed)

    def find(self, labels: Mapping[str, str]) -> Printed | None:
        """Return the number for a cell with these labels: table, factors, method and metric."""
        return self._printed.get(tuple(labels.get(key, "") for key in self._keys))


def verdict(value: float | None, printed: Printed, tolerance: float) -> Verdict:
    """A defect of the printed number matters only when it is not reproduced anyway."""
    rounding = 1e-9 * tolerance
    if value is not None and abs(value - float(printed.text)) <= tolerance + rounding:
        return "agrees"
    return "erratum" if any(note.erratum for note in printed.notes) else "differs"


def read_rows(path: Path) -> list[dict[str, str]]:
    """Read a CSV file with a header."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
