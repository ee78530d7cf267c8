"""Run marginal methods over a whole matrix, in blocks and threads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

import numpy as np

from surescreen.arrays import Flags, Floats
from surescreen.screening.block import EXPLAINED, Block
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure
from surescreen.screening.reader import BlockReader
from surescreen.screening.threads import run_in_threads

Report = Callable[[float], None]


@dataclass(frozen=True)
class Scores:
    """Each procedure's scores and notes by position, and which features could be scored."""

    values: dict[Procedure, Floats]
    notes: dict[Procedure, dict[int, str]]
    usable: Flags


def scorer(procedure: Procedure, adjusted: bool) -> Callable[[Block, Procedure], Floats]:
    """Load the function that scores a block for this procedure."""
    method = METHODS[procedure.method]
    return resolve_name(method.adjusted if adjusted and method.adjusted else method.function)


def score_features(
    reader: BlockReader,
    procedures: Sequence[Procedure],
    threads: int | None,
    report: Report = lambda share: None,
) -> Scores:
    """Score every feature by every procedure, sharing each block's sort among them."""
    p = reader.matrix.shape[1]
    functions = {each: scorer(each, reader.adjusted) for each in procedures}
    shortcuts = {
        each: resolve_name(name)(reader.outcome)
        for each in functions
        if (name := METHODS[each.method].shortcut) and not reader.adjusted
    }
    only_shortcuts = len(shortcuts) == len(functions)
    values = {procedure: np.zeros(p) for procedure in functions}
    remarks: dict[Procedure, dict[int, str]] = {procedure: {} for procedure in functions}
    notes: dict[int, str] = {}
    scored = np.zeros(p, dtype=bool)
    chunks = reader.chunks(wide=only_shortcuts)

    def score_from(start: int) -> None:
        columns = reader.matrix.columns(start, start + chunks.step)
        span = slice(start, start + columns.shape[1])
        left = np.arange(span.start, span.stop)
        quick = {each: shortcut(columns) for each, shortcut in shortcuts.items()}
        if only_shortcuts:
            declined = np.isnan(sum(quick.values()))
            scored[span] = ~declined
            columns, left = columns[:, declined], left[declined]
        for block, positions in reader.blocks(columns, left, notes):
            scored[positions] = True
            for procedure, function in functions.items():
                values[procedure][positions] = function(block, procedure)
                if block.remarks:
                    remarks[procedure] |= block.remarks_on(procedure, positions)
        for procedure, scores in quick.items():
            np.copyto(values[procedure][span], scores, where=~np.isnan(scores))

    run_in_threads(score_from, chunks, threads, report)
    for notes_of in remarks.values():
        # Like a constant, a feature that the covariates explain is never selected.
        scored[[position for position, note in notes_of.items() if note == EXPLAINED]] = False
    return Scores(values, {each: join_notes(notes, remarks[each]) for each in functions}, scored)


def join_notes(first: Mapping[int, str], second: Mapping[int, str]) -> dict[int, str]:
    """Merge two sets of notes by position."""
    both = (k for k in first.keys() & second.keys() if first[k] != second[k])
    return {**first, **second} | {k: f"{first[k]}; {second[k]}" for k in both}
