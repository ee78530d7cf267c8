"""The `surescreen` command. Each command's module imports its libraries only when it runs."""

import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from surescreen import __version__
from surescreen.cli import example, fit, methods, predict, replay, reproduce, screen
from surescreen.cli.errors import explain
from surescreen.cli.terminal import printable

UNUSABLE_INPUT = 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (screen, fit, predict, methods, example, reproduce, replay):
    name, settings = module.__name__.rpartition(".")[2], getattr(module, "SETTINGS", None)
    app.command(name, context_settings=settings)(module.command)


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Rank the features of data with far more features than samples.

    To try it, run `surescreen example dlbcl`, and then the command that it prints.
    """
    if version or context.invoked_subcommand is None:
        typer.echo(f"surescreen {__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status, which is 2 for input that cannot be used."""
    try:
        status = app(list(arguments), "surescreen", standalone_mode=False, obj=list(arguments))
    except (typer.TyperException, ValueError, OSError, MemoryError) as error:
        typer.echo("\n".join(map(printable, f"Error: {explain(error)}".split("\n"))), err=True)
        return UNUSABLE_INPUT
    return status or 0


def main() -> None:
    """Entry point of the script."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not fail a run that has finished.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Loading the libraries makes many lasting objects, which the collector would scan again and
    # again, and once more at exit.
    gc.set_threshold(1_000_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
