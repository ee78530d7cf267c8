"""Write results so that a failure leaves the folder as it was."""

import csv
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from surescreen.files.options import InputError

# A negative number is no formula. A name that already looks guarded is guarded again, so that
# removing one apostrophe always gives the name back.
_FORMULA = re.compile(r"'*(?![+-]\d+(\.\d+)?$)[=+\-@\t\r]")


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run as a formula.

    >>> [as_text(name) for name in ("=1+1", "-12", "TP53")]
    ["'=1+1", '-12', 'TP53']
    """
    return f"'{name}" if _FORMULA.match(name) else name


def csv_text(columns: Mapping[str, Sequence[Any]], header: bool = True) -> str:
    """Format columns as CSV, with numbers at full precision and text that stays text."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    if header:
        writer.writerow(map(as_text, columns))
    guarded = (
        (as_text(cell) if isinstance(cell, str) else cell for cell in cells)
        for cells in columns.values()
    )
    writer.writerows(zip(*guarded, strict=True))
    return buffer.getvalue()


def json_text(content: Mapping[str, Any]) -> str:
    """Format strict JSON for people to read."""
    return json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False, default=str) + "\n"


def require_writable(folder: Path, names: Iterable[str], inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work, a place where the results cannot go or would replace an input."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is a file, so no results can be written inside it")
    if not os.access(existing, os.W_OK | os.X_OK):
        raise InputError(f"the folder {existing} is not writable")
    sources = [path for path in inputs if path.exists()]
    for target in (folder / name for name in names):
        if target.exists() and not target.is_file():
            kind = "a folder" if target.is_dir() else "not an ordinary file"
            raise InputError(f"{target} is {kind}, so no results can be written in its place")
        if target.exists() and any(target.samefile(source) for source in sources):
            raise InputError(f"the results would replace the input {target}; choose another --out")


def write_files(folder: Path, texts: Mapping[str, str | Iterable[str]]) -> None:
    """Write all of the files or none, and touch nothing else. A long text may come in parts."""
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".surescreen-", dir=folder) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            new.mkdir()
            old.mkdir()
            for name, text in texts.items():
                # A path that the locale could not decode is written as its original bytes.
                with (new / name).open(
                    "w", encoding="utf-8", errors="surrogateescape", newline=""
                ) as file:
                    file.writelines([text] if isinstance(text, str) else text)
            _swap(list(texts), new, old, folder)
    except BaseException:
        for path in created:
            with suppress(OSError):
                path.rmdir()
        raise


def _swap(names: list[str], new: Path, old: Path, folder: Path) -> None:
    """One file can fail to move when the others did, as when Excel holds it open on Windows."""
    try:
        for name in names:
            if os.path.lexists(folder / name):
                (folder / name).replace(old / name)
            (new / name).replace(folder / name)
    except BaseException:
        for name in names:
            if os.path.lexists(old / name):
                (old / name).replace(folder / name)
            elif not (new / name).exists():
                (folder / name).unlink()
        raise
