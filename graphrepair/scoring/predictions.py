"""Reading a file of predictions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from graphrepair.batching.scratch import Spool
from graphrepair.errors import GraphRepairError, ParseError
from graphrepair.formats.batch_lines import HEAD_LINES, inside_fence, look_ahead, whole_lines
from graphrepair.formats.batches import is_fenced, is_table, stream_batch
from graphrepair.formats.json_stream import json_items
from graphrepair.formats.json_text import looks_like_json, parse_json


def read_predictions(pieces: Iterator[str], name: str) -> Spool[object]:
    """A JSON array, a table with a "prediction" column, or one prediction a line."""
    head, pieces = look_ahead(pieces, HEAD_LINES)
    if is_fenced(head):
        head, pieces = look_ahead(inside_fence(pieces, name, keep_numbers=False), HEAD_LINES)
    opening = "".join(head).lstrip()
    if not looks_like_json(opening) and (
        is_table(head) or opening.lower().startswith("prediction\n")
    ):
        return Spool(record.fields for record in stream_batch(pieces, name))
    text = Spool(pieces)
    if looks_like_json(opening) and opening.startswith("["):
        with suppress(ParseError):  # Then each line may be a patch, written as an array.
            return Spool(map(parse_json, json_items(iter(text), name, series=False)))
    lines = Spool(line.strip() for line in whole_lines(text, name))
    if all(line.startswith(("{", '"', "null")) for line in lines if line):
        return Spool(_json_or_text(line) for line in lines if line)
    # In plain text a blank line is a record that got no answer.
    return Spool(_json_or_text(line) if line else {} for line in lines)


def _json_or_text(line: str) -> object:
    try:
        return parse_json(line)
    except GraphRepairError:
        return line
