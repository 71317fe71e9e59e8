"""`show`, `convert` and `draw`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from graphrepair.cli.editing import apply_in_turn
from graphrepair.cli.options import Edits, From, Json, Output, ScriptFile, To
from graphrepair.cli.streams import emit, emit_script, read_script
from graphrepair.edits.diffing import diff
from graphrepair.errors import UsageError
from graphrepair.formats import drawing
from graphrepair.formats.writing import dumps


def show(script: ScriptFile, format: From = None, as_json: Json = False) -> None:
    """Print a script with the step numbers that edits use."""
    emit(dumps(read_script(script, format)[0], "json" if as_json else "list"))


def convert(
    script: ScriptFile,
    to: To = None,
    output: Output = None,
    format: From = None,
    as_json: Json = False,
) -> None:
    """Write a script in another format."""
    emit_script(*read_script(script, format), "json" if as_json else to, output)


def draw(
    script: ScriptFile,
    edits: Edits = None,
    against: Annotated[
        str | None, Option(metavar="SCRIPT", help="Mark how SCRIPT becomes this other script.")
    ] = None,
    to: Annotated[str | None, Option("--to", metavar="FORMAT", help="svg or png.")] = None,
    output: Output = None,
    format: From = None,
) -> None:
    """Draw a script with Graphviz. The change that any edits make is marked in colour."""
    if edits and against:
        raise UsageError("give edits or --against, not both")
    to = to or Path(output or "").suffix.lower().removeprefix(".") or "svg"
    if to == "png" and output is None and sys.stdout.isatty():
        raise UsageError("a PNG cannot be shown on a terminal; name a file with -o")
    before, _ = read_script(script, format)
    if against:
        after = before.apply(diff(before, read_script(against, format)[0]))
    else:
        after, _ = apply_in_turn(before, edits or [], script)
    emit(drawing.draw(after, to, before=before), output)
