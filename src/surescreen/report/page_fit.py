"""Fit a table to the printed page. Lengths are in points, estimated a little on the wide side."""

import itertools
from dataclasses import dataclass, replace

from surescreen.report.document import Entry, Heading, Panel, Table

LINE_WIDTH = 483
_EM = 8.5
_LETTERS = {"ijl.,:;'![]| ": 0.31, "frst()-": 0.4, "mw=+−±≠≤<>%&#@": 0.84, "MW": 1.03}
_LEAST_GAP, _USUAL_GAP, _DIVIDER = 4, 12, 4
_LONGEST_LABEL, _NARROWEST_PROSE = 170, 90


@dataclass(frozen=True)
class Fitted:
    """A table with the `gap` between its columns, and the width of each column that wraps."""

    table: Table
    gap: float
    divider: float
    wrapped: dict[int, float]


def fit(table: Table) -> list[Fitted]:
    """Narrow the gaps and wrap the text. If that is not enough, deal the columns into parts."""
    widths, columns = _widths(table), len(table.align)
    wraps = [
        k
        for k, align in enumerate(table.align)
        if align == "prose" or (align == "left" and widths[k] > _LONGEST_LABEL)
    ]
    least = [min(w, _NARROWEST_PROSE) if k in wraps else w for k, w in enumerate(widths)]
    room = LINE_WIDTH - sum(least) - _DIVIDER * len(table.dividers)
    stubs = next((k for k, align in enumerate(table.align) if align == "right"), columns)
    if room < _LEAST_GAP * columns and columns > stubs + 1:
        return [part for half in _halves(table, stubs) for part in fit(half)]
    gap = min(max(room / columns, _LEAST_GAP), _USUAL_GAP)
    spare, wanted = max(room - gap * columns, 0), sum(widths) - sum(least)
    share = min(spare / wanted, 1) if wanted else 0
    wrapped = {k: least[k] + share * (widths[k] - least[k]) for k in wraps}
    return [Fitted(table, gap, gap + _DIVIDER, wrapped)]


def _text_width(text: str) -> float:
    def letter(character: str) -> float:
        usual = 0.53 if character.islower() else 0.5 if character.isdigit() else 0.77
        return next((width for group, width in _LETTERS.items() if character in group), usual)

    # A script without a font prints as U+XXXX.
    return _EM * sum(
        4.5 if ord(each) >= 0x400 and each.isalpha() else letter(each) for each in text
    )


def _entry_width(entry: Entry) -> float:
    bold = 1.16 if entry.mark in ("differs", "holds", "fails") else 1
    beneath = 0.8 * _text_width(f"≠{entry.published}") * (entry.mark in ("differs", "erratum"))
    return max(bold * _text_width(entry.text) + 4 * entry.flagged, beneath)


def _widths(table: Table) -> list[float]:
    widths = [0.0] * len(table.align)
    for row in (row for panel in table.panels for row in panel.rows):
        for k, entry in enumerate(row.entries):
            widths[k] = max(widths[k], _entry_width(entry))
    for tier in reversed(table.header):
        for heading, end in zip(tier, itertools.accumulate(h.span for h in tier), strict=True):
            # TeX gives what a heading lacks to the last column that it spans.
            spanned = sum(widths[end - heading.span : end]) + _LEAST_GAP * (heading.span - 1)
            widths[end - 1] += max(_text_width(heading.text) - spanned, 0)
    return widths


def _halves(table: Table, stubs: int) -> tuple[Table, Table]:
    """Cut between groups of columns if there are any, and repeat the rows' labels."""
    columns = len(table.align)
    places = [k for k in sorted(table.dividers) if k > stubs] or range(stubs + 1, columns)
    cut = min(places, key=lambda k: abs(2 * k - stubs - columns))
    first = _take(table, list(range(cut)))
    second = _take(table, [*range(stubs), *range(cut, columns)])
    dividers = frozenset(k - cut + stubs for k in table.dividers if k > cut)
    return (
        replace(first, dividers=frozenset(k for k in table.dividers if k < cut), notes=[]),
        replace(second, dividers=dividers, caption="Further columns."),
    )


def _take(table: Table, columns: list[int]) -> Table:
    header = []
    for tier in table.header:
        owners = [k for k, heading in enumerate(tier) for _ in range(heading.span)]
        runs = itertools.groupby(owners[column] for column in columns)
        header.append([Heading(tier[k].text, len(list(run))) for k, run in runs])
    panels = [
        Panel(
            panel.title,
            [replace(row, entries=[row.entries[k] for k in columns]) for row in panel.rows],
        )
        for panel in table.panels
    ]
    return replace(table, header=header, align=[table.align[k] for k in columns], panels=panels)
