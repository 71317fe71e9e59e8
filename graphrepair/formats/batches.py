"""Batch files: JSON Lines, a JSON array, CSV or TSV, read one record at a time."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from graphrepair.errors import GraphRepairError, ParseError, UsageError, located
from graphrepair.files import PathLike, file_pieces
from graphrepair.formats.batch_lines import FENCE, HEAD_LINES, inside_fence, look_ahead, whole_lines
from graphrepair.formats.batch_tables import find_header, table_records
from graphrepair.formats.json_stream import json_items
from graphrepair.formats.json_text import looks_like_json, parse_json
from graphrepair.formats.reading import SCRIPT_FIELDS
from graphrepair.formats.records import Record

_COMMENT = re.compile(r"\s*(#|//)")
_JSON_OPENING = re.compile(r'\s*(\{|\[\s*([\[\]{"]|(-?[\d.]+|null)\s*,|\Z))')


def read_records(path: PathLike) -> list[dict[str, Any]]:
    """The records of a batch file, as dicts. Raises on the first that cannot be read."""
    return list(iter_records(path))


def iter_records(path: PathLike) -> Iterator[dict[str, Any]]:
    """As `read_records`, but one at a time, for a file that need not fit in memory."""
    for record in stream_batch(file_pieces(path), str(path)):
        if record.unreadable:
            with located(record.place):
                raise record.unreadable
        yield dict(record.fields)


def parse_batch(text: str, name: str) -> Iterator[Record]:
    return stream_batch(io.StringIO(text, newline=None), name)


def stream_batch(pieces: Iterator[str], name: str) -> Iterator[Record]:
    """A record that cannot be read is yielded all the same, with its error and its text."""
    head, pieces = look_ahead(pieces, 1)
    if head and not _is_object(head[0]):  # Else a slow pipe need not wait for more lines.
        head, pieces = look_ahead(pieces, HEAD_LINES)
    if is_fenced(head):
        head, pieces = look_ahead(inside_fence(pieces, name), HEAD_LINES)
    if comments := _comments_above_json(head):
        head, pieces = head[len(comments) :], _blanking(comments, pieces)
    if not head:
        return
    if _is_json_document(head):
        for number, text in enumerate(json_items(pieces, name), 1):
            yield _json_record(text, f"{name}, record {number}")
        return
    lines = whole_lines(pieces, name)
    if _JSON_OPENING.match(head[0]):
        yield from _json_lines(lines, name)
        return
    head, lines = look_ahead(lines, HEAD_LINES)
    if header := find_header(head):
        yield from table_records(lines, name, *header[:2])
    elif any(map(_is_object, head)):
        yield from _json_lines(lines, name)
    else:
        with located(name):
            raise UsageError(
                'a batch is JSON Lines, a JSON array, or a table with a "script" column'
            )


def is_batch(text: str) -> bool:
    """Whether `text` is records rather than one bare script."""
    head, _ = look_ahead(io.StringIO(text, newline=None), HEAD_LINES)
    if is_fenced(head):
        try:
            text = "".join(inside_fence(io.StringIO(text, newline=None), ""))
        except UsageError:
            return False
        head, _ = look_ahead(io.StringIO(text), HEAD_LINES)
    if not looks_like_json(text):
        return is_table(head)
    try:
        data = parse_json(text)
    except GraphRepairError:
        return not _is_json_document(head) and any(map(_is_object, head))
    if isinstance(data, list):
        return any(isinstance(each, dict) for each in data)
    return "steps" not in data and any(name in data for name in SCRIPT_FIELDS)


def is_table(head: list[str]) -> bool:
    return (header := find_header(head)) is not None and header[2] > 1


def is_fenced(head: list[str]) -> bool:
    """Whether a code fence opens before the data does. Later, it is part of a cell."""
    for index, line in enumerate(head):
        if FENCE.match(line):
            return find_header(head[:index]) is None
        if _JSON_OPENING.match(line):
            break
    return False


def _comments_above_json(head: list[str]) -> list[str]:
    comments = list(takewhile(_COMMENT.match, head))
    is_json = _JSON_OPENING.match("".join(head[len(comments) :]))
    return comments if is_json else []


def _blanking(unwanted: list[str], pieces: Iterator[str]) -> Iterator[str]:
    return ("\n" if piece in unwanted else piece for piece in pieces)


def _is_object(line: str) -> bool:
    line = line.rstrip().removesuffix(",")
    return (
        line.lstrip().startswith("{") and line.endswith("}") and line.count("{") <= line.count("}")
    )


def _is_json_document(head: list[str]) -> bool:
    """An array, or objects over several lines each; not JSON Lines whose first line is bad."""
    first, others = head[0].strip(), head[1:]
    if not _JSON_OPENING.match(first):
        return False
    if first.startswith("["):
        return not (first.endswith("]") and any(map(_is_object, others[:1])))
    if first == "{":
        return True
    goes_on = head[0].endswith("\n") and bool(others) and not _is_object(first)
    return goes_on and not any(line.startswith("{") and _is_object(line) for line in others)


def _json_lines(lines: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not _COMMENT.match(line):
            # Lines cut from an array keep their commas.
            record = _json_record(
                line.rstrip().removesuffix(",") if _is_object(line) else line.rstrip(),
                f"{name}, line {number}",
            )
            if isinstance(record.unreadable, ParseError):
                record.unreadable.line = number
            yield record


def _json_record(text: str, place: str) -> Record:
    try:
        return Record.of(parse_json(text), place)
    except GraphRepairError as error:
        return Record({"unread": text.strip()}, place, error)
