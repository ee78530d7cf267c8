"""`surescreen methods`."""

from typing import Annotated

import typer

from surescreen.cli.fit import DEFAULT_METHOD

_HEADINGS = {
    "continuous": "screen --response COL, for numbers",
    "survival": "screen --time COL --event COL, for censored times",
    "classes": "screen --response COL, for class labels",
}


def command(
    citations: Annotated[bool, typer.Option("--citations", help="Show each one's source.")] = False,
) -> None:
    """List the methods for each kind of outcome."""
    from surescreen.averaging.catalog import PREDICTORS
    from surescreen.screening.catalog import ADJUSTED_DEFAULT, DEFAULTS, METHODS

    def show(name: str, summary: str, citation: str, default: str) -> None:
        typer.echo(f"{'*' if name == default else ' '} {name:<11}{summary}")
        if citations:
            typer.echo(f"{'':<13}{citation}")

    for kind, default in DEFAULTS.items():
        typer.secho(_HEADINGS[kind], bold=True)
        for name, method in METHODS.items():
            if kind in method.outcomes:
                show(name, method.summary, method.citation, default)
        typer.echo()
    typer.secho("fit --response COL, to predict numbers", bold=True)
    for name, predictor in PREDICTORS.items():
        show(name, predictor.summary, predictor.citation, DEFAULT_METHOD)
    able = ", ".join(name for name, method in METHODS.items() if method.adjusted)
    typer.echo("\n* marks the default. Choose another with --method NAME.")
    typer.echo(f"--adjust works with {able}; it makes {ADJUSTED_DEFAULT} the default.")
