"""Errors as one plain message, which speaks of flags where the library speaks of arguments."""

import re

import typer

from surescreen.files.options import InputError

_ARGUMENTS = (
    "method|size|fdr|permutations|stability|adjust|outcome|sufficient|censoring_covariates"
    "|censoring|published|missing|time_scale|threads|seed|event|folds"
)
_VERBS = "must|needs|cannot|has|takes|determines|column|'"
_PHRASE = re.compile(
    # Quoted text is the user's own, so it is matched first and kept.
    r"""(?<!\w)(?P<quoted>'(?:[^'\\]|\\.)*'|"[^"]*")"""
    rf"|\b(?P<set>{_ARGUMENTS})=(?:'(?P<word>[\w-]*)'|True|(?P<number>\d+(?:\.\d+)?))?"
    rf"|(?P<subject>^(?:{_ARGUMENTS})(?= (?:{_VERBS}))|\bcensoring_covariates\b)"
    r"|\b(?P<data>[Xy])\b(?!-)"
)
_FLAGS = {"folds": "--cross-validate"}


def explain(error: Exception) -> str:
    """Return what to tell the user."""
    if isinstance(error, typer.TyperException):
        return f"{error.format_message()} See --help."
    if isinstance(error, MemoryError):
        return "there is not enough memory; a matrix in .npy or Parquet is read in blocks"
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return str(error) if isinstance(error, InputError) else with_flags(str(error))


def with_flags(message: str) -> str:
    """Reword a message of the library for the command line.

    >>> with_flags("column 'size=3' of X is missing; missing='pairwise' scores it")
    "column 'size=3' of the matrix is missing; --missing pairwise scores it"
    """
    return _PHRASE.sub(_reworded, message)


def _reworded(found: re.Match[str]) -> str:
    if found["quoted"]:
        return found[0]
    if found["data"]:
        return "the matrix" if found["data"] == "X" else "the response"
    name = found["set"] or found["subject"]
    flag = _FLAGS.get(name, f"--{name.replace('_', '-')}")
    return f"{flag} {found['word'] or found['number'] or ''}".rstrip()
