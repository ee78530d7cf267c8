"""Which columns hold IDs, and which IDs of two files are the same sample."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from surescreen.arrays import listing
from surescreen.files.options import InputError
from surescreen.files.table import PEEK_ROWS, Table, find, fold

# Whole names only: ID1 and BID are genes.
_ID_NAME = re.compile(
    r"#?(id|id_ref|eid|iid|fid|pid|mrn|barcode|(geo_)?accession|.*[ _.-](id|barcode)"
    r"|(sample|patient|subject|participant|specimen|individual)s?[ _.-]?(id|name|no\.?|number)?)",
    re.IGNORECASE,
)
_ROW_NUMBER_NAME = re.compile(r"|#|X|\.\.\.1|Unnamed: 0|(?i:index|row|no\.?|nr\.?)")
_EDGE_COLUMNS = 30


def is_id_name(name: str) -> bool:
    """Tell whether a header says that its column holds IDs."""
    return bool(_ID_NAME.fullmatch(name))


def is_row_number(table: Table, column: int) -> bool:
    """Tell whether a column is the row numbers that R or pandas wrote out."""
    if not _ROW_NUMBER_NAME.fullmatch(table.names[column]):
        return False
    cells = table.text(column, PEEK_ROWS)
    if table.names[column]:
        return counts_up(cells)
    return all(cell.isdecimal() for cell in cells) and len(set(cells)) == len(cells)


def counts_up(cells: list[str]) -> bool:
    """Tell whether cells are consecutive whole numbers."""
    whole = all(cell.isdecimal() for cell in cells)
    return whole and all(int(b) == int(a) + 1 for a, b in pairwise(cells))


def id_columns(table: Table, given: str | None, taken: Collection[int] = ()) -> list[int]:
    """List the columns that may hold the rows' names, the likeliest first."""
    if given is not None and (column := find(table.names, given, table.source)) is not None:
        return [column]
    count = len(table.names)
    edges = {*range(min(count, _EDGE_COLUMNS)), *range(max(count - _EDGE_COLUMNS, 0), count)}
    likelihood = {}
    for column in sorted(edges.difference(taken)):
        named, text = is_id_name(table.names[column]), table.is_text(column)
        if not (named or text or column == 0):
            continue
        cells = [cell for cell in table.text(column, PEEK_ROWS) if cell]
        distinct = len(set(cells))
        whole = text or all(re.fullmatch(r"\d+(\.0+)?", cell) for cell in cells)
        if cells and (named or (whole and 2 * distinct > len(cells))):
            unnamed = not table.names[column]
            likelihood[column] = (named or (text and unnamed), distinct == len(cells), text)
    columns = sorted(likelihood, key=likelihood.__getitem__, reverse=True)
    # Two files' row numbers would match each other, and join the samples by position.
    others = [column for column in columns if not is_row_number(table, column)]
    return others if any(any(likelihood[column][:2]) for column in others) else columns


def require_unique(ids: Sequence[str], source: str) -> None:
    """Refuse a repeated sample ID."""
    if repeated := [name for name, count in Counter(ids).items() if count > 1 and name]:
        raise InputError(
            f"{source} repeats the sample ID {listing(repeated)}; each sample needs its own"
        )


def match(ours: Sequence[str], theirs: Sequence[str], respelled: bool = True) -> dict[int, int]:
    """Pair the positions of equal IDs, and then of those that other programs have respelled.

    >>> match(["TCGA.A1", "X7", "b", "z"], ["007", "B", "b", "TCGA-A1"])
    {0: 3, 1: 0, 2: 2}
    """
    position = {name: k for k, name in enumerate(theirs) if name}
    pairs = {k: position[name] for k, name in enumerate(ours) if name in position}
    exact = {ours[k] for k in pairs}
    if respelled and len(exact) < len(position) and len(pairs) < len(ours):
        left, right = (_by_loose_key(ids, exact) for ids in (ours, theirs))
        pairs |= {k: right[key] for key, k in left.items() if key in right}
    return dict(sorted(pairs.items()))


def _by_loose_key(ids: Sequence[str], exact: set[str]) -> dict[str, int]:
    keys = {name: _loose_key(name) for name in ids if name and name not in exact}
    counts = Counter(keys.values())
    return {keys[name]: k for k, name in enumerate(ids) if counts[keys.get(name, "")] == 1}


_RESPELLED_NUMBER = re.compile(r"^x?0*(\d+)([.,]0+)?$|^x(?=\d)")
_PUNCTUATION = str.maketrans("-_ ", "...")


def _loose_key(name: str) -> str:
    """R puts an X before a digit and dots for dashes; Excel drops leading zeros."""
    return _RESPELLED_NUMBER.sub(lambda found: found[1] or "", fold(name)).translate(_PUNCTUATION)
