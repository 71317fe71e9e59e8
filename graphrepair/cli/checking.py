"""`check`."""

from typing import Annotated

import typer
from typer import Argument

from graphrepair.cli.options import From, Json
from graphrepair.cli.streams import NEGATIVE, emit, emit_json, read_source, shown, tell
from graphrepair.errors import InvalidScriptError, located
from graphrepair.formats.batches import is_batch, parse_batch
from graphrepair.formats.faults import record_faults
from graphrepair.formats.reading import read_outline
from graphrepair.script.text import escape_unprintable


def check(
    file: Annotated[str, Argument(metavar="FILE", help="A script or a batch, or -.")],
    format: From = None,
    as_json: Json = False,
) -> None:
    """List every fault of a script, or of a batch's scripts and edits."""
    text, name = read_source(file), shown(file)
    checked, faults = 0, []
    if format is None and is_batch(text):
        for record in parse_batch(text, name):
            checked += 1
            faults += [(record.place, record.id, fault) for fault in record_faults(record)]
    else:
        checked, faults = 1, [(name, None, fault) for fault in _script_faults(text, name, format)]

    if as_json:
        listed = [{"place": place, "id": key, "fault": fault} for place, key, fault in faults]
        emit_json({"checked": checked, "faults": listed})
    else:
        for place, key, fault in faults:
            lines = f"{place}{'' if key is None else f' (id {key})'}: {fault}".split("\n")
            emit("".join(f"{escape_unprintable(line)}\n" for line in lines))
        tell(f"scripts checked: {checked}; faults: {len(faults)}")
    if faults:
        raise typer.Exit(NEGATIVE)


def _script_faults(text: str, name: str, format: str | None) -> list[str]:
    try:
        with located(name):
            return read_outline(text, format)[0].faults()
    except InvalidScriptError as error:
        return list(error.faults)
