"""The flags that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from surescreen.files.options import Axis, Decimal, Reading

OUTCOME, FILES = "Outcome", "Reading files (needed only when a message asks)"
Command = Callable[..., None]


def flag(kind: Any, panel: str | None, text: str, metavar: str | None = None, **more: Any) -> Any:
    """Describe an option of type `kind`, listed under `panel` in the help."""
    return Annotated[kind, typer.Option(help=text, metavar=metavar, rich_help_panel=panel, **more)]


Matrix = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="The features, in rows or in columns: CSV or TSV (also gzipped), Excel, Parquet, "
        ".npy, .h5ad, or a GEO series matrix.",
    ),
]
Outcomes = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A table with a row per sample, joined to the features by sample ID. "
        "Without it, the outcome is sought among the features.",
        rich_help_panel=OUTCOME,
    ),
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seed of the random numbers.")
]

_WORDS = list[str] | None
_READING = {
    "features_in": flag(
        Axis | None, FILES, "`rows` or `columns`, if the IDs cannot decide.", "AXIS"
    ),
    "id": flag(str | None, FILES, "The column of sample IDs.", "COL"),
    "feature_id": flag(str | None, FILES, "The column that names features in rows.", "COL"),
    "exclude": flag(_WORDS, FILES, "A column or row that is not a feature. Repeatable.", "NAME"),
    "na": flag(_WORDS, FILES, "Another spelling of a missing value. Repeatable.", "TEXT"),
    "event_value": flag(_WORDS, FILES, "A status that means an event. Repeatable.", "CODE"),
    "censored_value": flag(_WORDS, FILES, "A status that means censored. Repeatable.", "CODE"),
    "separator": flag(str | None, FILES, "The matrix's field separator; `tab` for tabs.", "CHAR"),
    "decimal": flag(
        Decimal | None, FILES, "`point` or `comma`, where 1,234 could be either.", "MARK"
    ),
    "encoding": flag(
        str | None, FILES, "Of text files that are not UTF-8: `windows-1252`.", "NAME"
    ),
    "sheet": flag(str | None, FILES, "The worksheet of the features.", "NAME"),
    "outcomes_sheet": flag(str | None, FILES, "The worksheet of the outcomes.", "NAME"),
    "layer": flag(str | None, FILES, "The layer of an .h5ad file, in place of X.", "NAME"),
    "samples": flag(Path | None, FILES, "For .npy: the sample IDs, one per line.", "FILE"),
    "feature_names": flag(Path | None, FILES, "For .npy: the names, one per line.", "FILE"),
}


def reads_files(*without: str) -> Callable[[Command], Command]:
    """Replace a command's parameter `reading` by a flag for each field of `Reading`."""
    names = [name for name in _READING if name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_flags(**values: Any) -> None:
            given = {name: values.pop(name) for name in names}
            fields = {k: tuple(v) if isinstance(v, list) else v for k, v in given.items() if v}
            command(**values, reading=Reading(**fields))  # type: ignore[arg-type]

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
        kind = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(k, kind, default=None, annotation=_READING[k]) for k in names]
        with_flags.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        with_flags.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        return with_flags

    return decorate


def input_files(file: Path, outcomes: Path | None, reading: Reading) -> dict[str, Path]:
    """Return the files that a command reads, by their role."""
    roles = {"matrix": file, "outcomes": outcomes} | asdict(reading)
    return {role: path for role, path in roles.items() if isinstance(path, Path)}
