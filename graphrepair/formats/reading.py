"""Reading a script in any format."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from graphrepair.errors import (
    FormatError,
    InvalidScriptError,
    ParseError,
    UsageError,
    located,
)
from graphrepair.files import PathLike, decode, read_text
from graphrepair.formats.arrows import read_arrows
from graphrepair.formats.detection import detect, unwrapped
from graphrepair.formats.dot.reader import read_dot
from graphrepair.formats.json_scripts import read_json_script
from graphrepair.formats.json_text import looks_like_json, parse_json
from graphrepair.formats.lists import read_list
from graphrepair.formats.proscript import is_proscript_record, read_proscript
from graphrepair.formats.proscript_text import read_proscript_text
from graphrepair.limits import enforce
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script
from graphrepair.script.text import plain_spaces

FORMATS = ("dot", "json", "proscript", "proscript-text", "arrows", "list")

_TEXT_READERS: dict[str, Callable[[str], Outline]] = {
    "dot": read_dot,
    "proscript-text": read_proscript_text,
    "arrows": read_arrows,
    "list": read_list,
}
_BATCH_HINT = "use --batch, or gr.read_records()"
# The fields that hold a record's script as text: ours, Interscript's and RL4F's.
SCRIPT_FIELDS = ("script", "input_script", "text")


def load(path: PathLike, format: str | None = None) -> Script:
    """Read a script from a file. The format is detected from its content unless named."""
    text = read_text(path)
    with located(str(path)):
        return loads(text, format)


def loads(text: str | bytes, format: str | None = None) -> Script:
    """Read a script from text. The format is detected unless named.

    >>> loads("digraph { wash -> dry }") == loads("1. wash\\n2. dry")
    True
    """
    if not isinstance(text, str | bytes):
        raise UsageError(f"loads() reads text, not {type(text).__name__}")
    outline, _ = read_outline(decode(text) if isinstance(text, bytes) else text, format)
    return Script._from_outline(outline)


def check_format(format: str) -> None:
    if format not in FORMATS:
        raise FormatError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")


def read_outline(text: str, format: str | None = None) -> tuple[Outline, str]:
    """What `text` holds, faults and all, and the format to write it back in."""
    enforce("file_bytes", len(text), "this text has")
    text = unwrapped(text)
    if format is None:
        format = detect(text)
    check_format(format)
    if format == "proscript" and not looks_like_json(text):
        format = "proscript-text"
    if format in ("arrows", "proscript-text"):
        text = plain_spaces(text)
    if format in _TEXT_READERS:
        return _TEXT_READERS[format](text), format
    data = _one_json_object(text)
    outline = outline_of_record(data)
    if holder := _script_field(data):
        outline.attrs = {k: v for k, v in data.items() if k != holder} | dict(outline.attrs)
    return outline, "proscript" if is_proscript_record(data) and not holder else "json"


def _one_json_object(text: str) -> Mapping[str, Any]:
    try:
        data = parse_json(text)
    except ParseError as error:
        if "extra data" in error.message and error.column == 1:
            raise UsageError(f"this holds several records, not one script; {_BATCH_HINT}") from None
        raise
    if isinstance(data, list) and all(isinstance(step, str) for step in data):
        return {"steps": data}
    if not isinstance(data, dict):
        raise UsageError(f"this is not one JSON object; for a list of records, {_BATCH_HINT}")
    return data


def _script_field(record: Mapping[str, Any]) -> str | None:
    if "script" not in record and ("steps" in record or is_proscript_record(record)):
        return None
    return next((name for name in SCRIPT_FIELDS if name in record), None)


def outline_of_record(record: Mapping[str, Any]) -> Outline:
    """The script of a batch record, a published record, or a `json` object."""
    depth = 0
    while (name := _script_field(record)) and isinstance(record[name], Mapping):
        record, depth = record[name], depth + 1
        enforce("nesting", depth, "this record has")
    match name:
        case "input_script":
            outline = outline_of_value(record["input_script"], "arrows")
            metadata = record.get("metadata")
            goal = metadata.get("goal") if isinstance(metadata, Mapping) else None
            outline.goal = goal if isinstance(goal, str) else None
            return outline
        case str(name):
            return outline_of_value(record[name])
    if is_proscript_record(record):
        return read_proscript(record)
    if "steps" not in record:
        raise InvalidScriptError('there is no script here: no "script" field, and no "steps"')
    outline = read_json_script(record)
    if "mistake_index" in record and isinstance(record.get("input"), str):  # BIG-Bench Mistake.
        outline.goal = outline.goal or record["input"]
    return outline


def outline_of_value(value: object, format: str | None = None) -> Outline:
    """The script in one field of a record: text in any format, or JSON data."""
    if isinstance(value, str):
        return read_outline(value, format)[0]
    if isinstance(value, Mapping):
        return outline_of_record(value)
    if isinstance(value, list | tuple):
        return read_json_script({"steps": value})
    raise InvalidScriptError(f"a script must be text or a JSON object, not {value!r}")
