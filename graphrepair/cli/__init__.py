"""The `graphrepair` command."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from graphrepair.cli.streams import FAILED, emit, printed_warnings, tell
from graphrepair.errors import GraphRepairError
from graphrepair.version import __version__

# Each command and its module. A run imports only its own, and starts the sooner for it.
_COMMANDS = {
    "show": "viewing",
    "convert": "viewing",
    "draw": "viewing",
    "apply": "editing",
    "diff": "editing",
    "equiv": "editing",
    "check": "checking",
    "repair": "correcting",
    "find": "refining",
    "refine": "refining",
    "generate": "refining",
    "train": "training",
    "score": "scoring",
    "memory": "remembering",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        emit(f"graphrepair {__version__}\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Edit, compare, repair and score scripts: goals broken into partially ordered steps.

    Exit status: 0 done, 1 a negative answer, 2 bad input or a failure.
    """


def _app(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in names:
        command = getattr(import_module(f"graphrepair.cli.{_COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    app = _app(arguments[:1] if arguments and arguments[0] in _COMMANDS else _COMMANDS)
    try:
        with printed_warnings():
            app(arguments, prog_name="graphrepair")
    except GraphRepairError as error:
        tell(f"error: {error}")
        raise SystemExit(FAILED) from None
