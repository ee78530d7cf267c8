"""Columns of the outcome sheet as times, statuses, responses and covariates."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surescreen.arrays import Floats, listing
from surescreen.files.numbers import Notation
from surescreen.files.options import InputError, Reading
from surescreen.files.table import fold

_EVENT_WORDS = re.compile(
    r"true|t|yes|y|event|dead|deceased|died|death|dead with tumou?r|relapsed?|recurred|recurrence"
    r"|progress(ed|ion)|recurred/progressed|fail(ed|ure)|uncensored"
)
_CENSORED_WORDS = re.compile(
    r"false|f|no|n|censored|alive|living|no (event|relapse|recurrence|progression)"
    r"|(disease|event|relapse|progression)[ _-]?free|lost to follow[ -]?up"
)
_CBIOPORTAL_CODE = re.compile(r"([01]):.+")
_CENSORING_NAME = re.compile(
    r"(is|.*[ _.-])?(censor(ed|ing)?|cnsr)"
    r"|(is[ _.]?)?(alive|living|survived|survivor)|.*[ _.-]free",
    re.IGNORECASE,
)
_MOST_CODES = 12


@dataclass(frozen=True)
class Column:
    """One cell of text for each sample; `whole` also has those of the samples left out."""

    name: str
    cells: list[str]
    samples: list[str]
    source: str
    notation: Notation
    whole: list[str]

    def numbers(self) -> Floats:
        """Read numbers, with NaN for missing values; a word is an error."""
        values = [self.notation.number(cell) for cell in self.cells]
        for sample, cell, value in zip(self.samples, self.cells, values, strict=True):
            if value is None or np.isinf(value):
                fault = self.notation.complaint(cell) if value is None else "an infinite value"
                raise InputError(f"{self.source}: for sample {sample!r}, {self.name!r} has {fault}")
        return np.array(values, dtype=float)

    def labels(self) -> NDArray[Any]:
        """Read classes, with None for missing values. Letter case does not make a new class."""
        spellings: dict[str, str] = {}
        for cell, _ in Counter(self.cells).most_common():
            spellings.setdefault(self._key(cell), cell)
        missing = self.notation.is_missing_label
        return np.array(
            [None if missing(x) else spellings[self._key(x)] for x in self.cells], object
        )

    def values(self) -> NDArray[Any]:
        """Read labels if the column holds words, and numbers if it is meant to hold numbers."""
        read = [self.notation.number(cell) for cell in self.cells]
        # "None" and "-" count for neither side: they are missing numbers, but also classes.
        present = [cell for cell, number in zip(self.cells, read, strict=True) if number == number]
        words = read.count(None)
        # Many different values such as 1.5, "12 kg" or "45%" are measurements, not classes.
        measured = {cell for cell in present if re.match(r"\W?\d", cell)}
        if 2 * words < max(len(present), 1) or len(measured) > min(len(present) / 2, _MOST_CODES):
            return self.numbers()
        return self.labels()

    def best_effort(self) -> NDArray[Any]:
        """Read numbers if every cell is one, and else the text as written."""
        values = [self.notation.number(cell) for cell in self.cells]
        if None not in values:
            return np.array(values, dtype=float)
        return np.array([None if self.notation.is_missing_label(x) else x for x in self.cells])

    def status(self, reading: Reading) -> tuple[Floats, str]:
        """Return 1 for an event, 0 for censoring or NaN, and the coding in words."""
        keys = [None if self.notation.is_missing_label(x) else self._key(x) for x in self.cells]
        written = {key: cell for key, cell in zip(keys[::-1], self.cells[::-1], strict=True) if key}
        if reading.event_value or reading.censored_value:
            meaning = self._declared(written, reading)
        elif _CENSORING_NAME.fullmatch(self.name) and not any(map(_names_a_state, written)):
            raise InputError(
                f"{self.source}: the name {self.name!r} suggests that it marks censoring, not "
                f"events; say which of {listing(sorted(written.values()))} is the event with "
                "--event-value"
            )
        else:
            # What a 1 means shows only in the other codes, which the matched samples may lack.
            meaning = _usual(written.keys() | (set(map(self._key, self.whole)) & {"0", "1", "2"}))
        if unknown := [key for key in written if key not in meaning]:
            sample = self.samples[keys.index(unknown[0])]
            raise InputError(
                f"{self.source}: the status {written[unknown[0]]!r} of sample {sample!r} is not "
                f"understood; {self.name!r} holds {listing(sorted(set(self.whole) - {''}), 8)}. "
                "List the codes with --event-value and --censored-value, or a missing one with --na"
            )
        sides = (
            (", ".join(sorted(written[key] for key in written if meaning[key] == side)), word)
            for side, word in ((True, "event"), (False, "censored"))
        )
        coding = "; ".join(f"{codes} = {word}" for codes, word in sides if codes)
        return np.array([meaning[key] if key else np.nan for key in keys], dtype=float), coding

    def _key(self, cell: str) -> str:
        number = self.notation.number(cell)
        return fold(cell) if number is None or np.isnan(number) else f"{number:.15g}"

    def _declared(self, written: dict[str, str], reading: Reading) -> dict[str, bool]:
        events, censored = (
            {self._key(value) for value in values}
            for values in (reading.event_value, reading.censored_value)
        )
        if both := events & censored:
            raise InputError(f"{listing(both)} is both an --event-value and a --censored-value")
        if events and not events & written.keys():
            raise InputError(
                f"{self.source}: {self.name!r} never has the --event-value "
                f"{listing(reading.event_value)}; it holds {listing(sorted(written.values()), 8)}"
            )
        meaning = dict.fromkeys(events, True) | dict.fromkeys(censored, False)
        rest = written.keys() - meaning.keys()
        # With two codes left, one could be "unknown", which must not pass for either side.
        if len(rest) == 1 and not (events and censored):
            meaning[rest.pop()] = not events
        return meaning


def _names_a_state(key: str) -> bool:
    return len(key) > 1 and key not in ("true", "false", "yes", "no")


def _usual(keys: set[str]) -> dict[str, bool]:
    meaning = {"1": False, "2": True} if keys in ({"1", "2"}, {"2"}) else {"0": False, "1": True}
    for key in keys:
        if code := _CBIOPORTAL_CODE.fullmatch(key):
            meaning[key] = code[1] == "1"
        elif _EVENT_WORDS.fullmatch(key) or _CENSORED_WORDS.fullmatch(key):
            meaning[key] = bool(_EVENT_WORDS.fullmatch(key))
    return meaning
