"""Telling formats apart, and reading a script in any of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from graphrepair.errors import (
    FormatError,
    InvalidScriptError,
    ParseError,
    UsageError,
    located,
    warn,
)
from graphrepair.files import PathLike, decode, read_text
from graphrepair.formats.arrows import has_arrow, looks_like_arrows, read_arrows
from graphrepair.formats.dot.reader import read_dot
from graphrepair.formats.json_scripts import read_json_script
from graphrepair.formats.json_text import looks_like_json, parse_json
from graphrepair.formats.list_lines import has_marked_line
from graphrepair.formats.lists import looks_like_list, read_list
from graphrepair.formats.proscript import is_proscript_record, read_proscript
from graphrepair.formats.proscript_text import looks_like_proscript_text, read_proscript_text
from graphrepair.limits import enforce
from graphrepair.replies import fenced
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script

FORMATS = ("dot", "json", "proscript", "proscript-text", "arrows", "list")

_TEXT_READERS: dict[str, Callable[[str], Outline]] = {
    "dot": read_dot,
    "proscript-text": read_proscript_text,
    "arrows": read_arrows,
    "list": read_list,
}
_DOT_GAP = r"(?:\s|(?://|#)[^\n]*+|(?>/\*.*?\*/))*+"
_DOT_OPENING = re.compile(
    rf'{_DOT_GAP}(?:strict\b{_DOT_GAP})?(?:digraph\b|graph\b{_DOT_GAP}(?:\w+|"[^"]*")?{_DOT_GAP}\{{)',
    re.IGNORECASE | re.DOTALL,
)
# Misspelt or surrounded by words. DOT's syntax error is better than a reading as arrows.
_BROKEN_DOT = re.compile(
    r"\bdigraph\b[^\n{]{0,99}\{|\A\s*+[^\n{>]*+\{(?=.*->).*\}\s*+\Z", re.DOTALL
)
_DOT_LINE = re.compile(r"^(?:strict )?digraph\b[^\n{]{0,99}\n?\{", re.MULTILINE)
_JSON_LINE = re.compile(r'^(?:\{|\[["\n])', re.MULTILINE)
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
    text = _without_fence(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if format is None:
        format = _detect(text)
    check_format(format)
    if format == "proscript" and not looks_like_json(text):
        format = "proscript-text"
    if format in _TEXT_READERS:
        return _TEXT_READERS[format](text), format
    data = _one_json_object(text)
    outline = outline_of_record(data)
    if holder := _script_field(data):
        outline.attrs = {k: v for k, v in data.items() if k != holder} | dict(outline.attrs)
    return outline, "proscript" if is_proscript_record(data) and not holder else "json"


def _without_fence(text: str) -> str:
    """A model's reply often has the script in a code fence, with chatter around it."""
    reply = None if _DOT_OPENING.match(text) and text.rstrip().endswith("}") else fenced(text)
    if reply is None:
        return text
    if (
        has_marked_line(reply.chatter)
        and _detect(reply.code) == "list"
        and not has_marked_line(reply.code)
    ):
        raise ParseError(
            "there is both a list and a code block; keep the one that is the script", text
        )
    return reply.code


def _detect(text: str) -> str:
    if not text.strip():
        raise ParseError("there is no script: the text is empty")
    if looks_like_json(text):
        return "json"
    if _DOT_OPENING.match(text) or _DOT_LINE.search(text):
        return "dot"
    if looks_like_proscript_text(text):
        return "proscript-text"
    if not looks_like_list(text):
        if _BROKEN_DOT.search(text):
            return "dot"
        if looks_like_arrows(text):
            return "arrows"
    _, _, below = text.strip().partition("\n")
    if below and (has_arrow(below) or _JSON_LINE.search(below)) and not has_marked_line(text):
        warn("each line is read as a step; if this is arrows or JSON, remove the words around it")
    return "list"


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
