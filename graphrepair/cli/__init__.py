"""The `graphrepair` command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

import typer

from graphrepair.cli import (
    checking,
    correcting,
    editing,
    refining,
    remembering,
    scoring,
    training,
    viewing,
)
from graphrepair.cli.streams import FAILED, emit, printed_warnings, tell
from graphrepair.errors import GraphRepairError
from graphrepair.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (
    viewing.show,
    viewing.convert,
    viewing.draw,
    editing.apply,
    editing.diff,
    editing.equiv,
    checking.check,
    correcting.repair,
    refining.find,
    refining.refine,
    refining.generate,
    training.train,
    scoring.score,
):
    app.command()(command)
app.add_typer(remembering.app, name="memory")


def _print_version(wanted: bool) -> None:
    if wanted:
        emit(f"graphrepair {__version__}\n")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Edit, compare, repair and score scripts: goals broken into partially ordered steps.

    Exit status: 0 done, 1 a negative answer, 2 bad input or a failure.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        with printed_warnings():
            app(arguments, prog_name="graphrepair")
    except GraphRepairError as error:
        tell(f"error: {error}")
        raise SystemExit(FAILED) from None
