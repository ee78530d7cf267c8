"""What the commands print: progress, and what was read."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import typer

from surescreen.report.analysis.phrases import by_reason, count, first_few


class Progress:
    """The current stage of a command. It shows on a terminal and is silent in a log."""

    def __init__(self, display: Any = None) -> None:
        self._display, self._task = display, None

    def stage(self, text: str) -> None:
        """Start a stage of unknown length."""
        if self._display is not None:
            if self._task is not None:
                self._display.remove_task(self._task)
            self._task = self._display.add_task(text, total=None)

    def advance(self, done: int, total: int) -> None:
        """Say how much of the stage is done."""
        if self._display is not None:
            self._display.update(self._task, completed=done, total=total)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show a bar on standard error, which goes away when the work ends."""
    if not sys.stderr.isatty():
        yield Progress()
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as display:
        yield Progress(display)


def say(label: str, text: str) -> None:
    """Print one line of a summary."""
    typer.echo(f"{label:<9}{printable(text)}")


def printable(text: str) -> str:
    """Spell out the control characters in a name, which must not reach the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def say_left_out(label: str, noun: str, reasons: Mapping[str, str]) -> None:
    """Name what was left out, a line for each reason."""
    for reason, names in by_reason(reasons).items():
        say(label, f"{count(len(names), noun)} ({reason}): {first_few(names)}")


def say_dataset(data: Any) -> None:
    """Print what was read, dropped and assumed."""
    n, p = data.X.shape
    say("Read", f"{count(n, 'sample')} and {count(p, 'feature')}, features in {data.features_in}")
    say_left_out("Dropped", "sample", data.dropped_samples)
    noun = "column" if data.features_in == "columns" else "column or row"
    say_left_out("Left out", noun, data.dropped_features)
    for note in data.notes:
        say("Note", note)
