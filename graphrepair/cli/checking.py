"""`check`."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import typer
from typer import Argument

from graphrepair.cli.options import From, Json
from graphrepair.cli.streams import NEGATIVE, emit, emit_json, read_pieces, shown, tell
from graphrepair.errors import InvalidScriptError, located
from graphrepair.formats.batches import is_batch, stream_batch
from graphrepair.formats.faults import record_faults
from graphrepair.formats.reading import read_outline
from graphrepair.limits import most
from graphrepair.script.text import escape_unprintable


def check(
    file: Annotated[str, Argument(metavar="FILE", help="A script or a batch, or -.")],
    format: From = None,
    as_json: Json = False,
) -> None:
    """List every fault of a script, or of a batch's scripts and edits."""
    checked = found = 0
    listed = []
    for place, key, faults in _findings(file, format):
        checked, found = checked + 1, found + len(faults)
        for fault in faults:
            if as_json:
                listed.append({"place": place, "id": key, "fault": fault})
            else:
                lines = f"{place}{'' if key is None else f' (id {key})'}: {fault}".split("\n")
                emit("".join(f"{escape_unprintable(line)}\n" for line in lines))
    if as_json:
        emit_json({"checked": checked, "faults": listed})
    else:
        tell(f"scripts checked: {checked}; faults: {found}")
    if found:
        raise typer.Exit(NEGATIVE)


def _findings(file: str, format: str | None) -> Iterator[tuple[str, object, list[str]]]:
    """The place, id and faults of each script. Only a batch may be longer than the size limit."""
    name, pieces, room = shown(file), read_pieces(file), most("file_bytes")
    head = io.StringIO()
    for piece in pieces:
        room -= head.write(piece)
        if room < 0:
            break
    text = head.getvalue()
    if format is None and (is_batch(text) or (room < 0 and text.lstrip().startswith("["))):
        for record in stream_batch(chain(io.StringIO(text), pieces), name):
            yield record.place, record.id, list(record_faults(record))
    else:
        yield name, None, _script_faults(text, name, format)


def _script_faults(text: str, name: str, format: str | None) -> list[str]:
    try:
        with located(name):
            return read_outline(text, format)[0].faults()
    except InvalidScriptError as error:
        return list(error.faults)
