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

_INTERRUPTED = 130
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


def _run(arguments: Sequence[str]) -> None:
    match arguments:
        case ["apply", script, *edits] if not any(each.startswith("-") for each in arguments):
            # Typer imports pydantic to check arguments, a quarter of the commonest call's time.
            from graphrepair.cli.editing import apply

            apply(script, edits)
            raise typer.Exit
        case [name, *_] if name in _COMMANDS:
            _app([name])(arguments, prog_name="graphrepair")
        case _:
            _app(_COMMANDS)(arguments, prog_name="graphrepair")


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        with printed_warnings():
            _run(sys.argv[1:] if arguments is None else arguments)
    except GraphRepairError as error:
        tell(f"error: {error}")
        raise SystemExit(FAILED) from None
    except typer.Exit as end:
        raise SystemExit(end.exit_code) from None
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
