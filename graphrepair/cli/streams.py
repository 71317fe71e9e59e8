"""The commands' input and output."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from graphrepair.errors import GraphRepairError, GraphRepairWarning, located
from graphrepair.files import (
    file_pieces,
    read_stream,
    read_text,
    replacing,
    storage_errors,
    stream_pieces,
)
from graphrepair.formats.batches import is_batch, parse_batch, stream_batch
from graphrepair.formats.json_text import json_line
from graphrepair.formats.reading import read_outline
from graphrepair.formats.records import Record
from graphrepair.formats.writing import dumps, format_of_name
from graphrepair.limits import most, past_limit
from graphrepair.script.script import Script
from graphrepair.script.text import escape_unprintable

NEGATIVE = 1
FAILED = 2
_PIPE_CLOSED = 141  # What a shell reports for SIGPIPE.
_PLAIN_TEXT_FORMATS = ("arrows", "proscript-text")


def shown(source: str) -> str:
    return "standard input" if source == "-" else source


def read_source(source: str) -> str:
    return read_stream(sys.stdin.buffer, shown(source)) if source == "-" else read_text(source)


def read_pieces(source: str) -> Iterator[str]:
    return stream_pieces(sys.stdin.buffer, shown(source)) if source == "-" else file_pieces(source)


def read_script(source: str, format: str | None) -> tuple[Script, str]:
    text = read_source(source)
    with located(shown(source)):
        outline, format = read_outline(text, format)
        return Script._from_outline(outline), format


def read_batch(source: str) -> Iterator[Record]:
    return stream_batch(read_pieces(source), shown(source))


def read_batch_or_text(source: str) -> Iterator[Record] | str:
    """The records of a batch of any size, or else the text of what may be one script."""
    name, pieces, start = shown(source), read_pieces(source), io.StringIO()
    limit = most("file_bytes")
    while start.tell() <= limit and (piece := next(pieces, "")):
        start.write(piece)
    text = start.getvalue()
    if len(text) <= limit:
        return parse_batch(text, name) if is_batch(text) else text
    records = stream_batch(chain(io.StringIO(text), pieces), name)
    with suppress(GraphRepairError):
        if (first := next(records, None)) and not first.unreadable:
            return chain([first], records)
    with located(name):
        raise past_limit("file_bytes", "this file has")


def tell(message: str) -> None:
    """Explain something on standard error."""
    try:
        print("\n".join(map(escape_unprintable, message.split("\n"))), file=sys.stderr)
    except OSError:  # That nobody listens is no reason to stop.
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Python flushes a stream again at exit, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def printed_warnings() -> Iterator[None]:
    """Tell the library's warnings as plain lines, leaving out repeats."""
    show_others = warnings.showwarning
    tell_once = lru_cache(maxsize=1024)(tell)

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, GraphRepairWarning):
            tell_once(f"warning: {message}")
        else:
            show_others(message, *details, **more)

    with warnings.catch_warnings(action="always", category=GraphRepairWarning):
        warnings.showwarning = show
        yield


def _bytes(data: str | bytes) -> bytes:
    return data.encode(errors="backslashreplace") if isinstance(data, str) else data


def _to_standard_output(data: str | bytes) -> None:
    with storage_errors("write", "standard output"):
        try:
            sys.stdout.buffer.write(_bytes(data))
            sys.stdout.buffer.flush()
        except OSError as error:
            _abandon(sys.stdout)
            if isinstance(error, BrokenPipeError):
                raise SystemExit(_PIPE_CLOSED) from None
            raise


@contextmanager
def output_stream(output: str | None) -> Iterator[Callable[[str | bytes], object]]:
    if output is None or output == "-":
        yield _to_standard_output
    else:
        with replacing(output) as stream:
            yield lambda data: stream.write(_bytes(data))


def emit(data: str | bytes, output: str | None = None) -> None:
    with output_stream(output) as write:
        write(data)


def emit_json(data: object, output: str | None = None) -> None:
    emit(json_line(data) + "\n", output)


def emit_script(script: Script, read_as: str, to: str | None, output: str | None) -> None:
    """Write in the input's format, unless `to` or the name of `output` says otherwise."""
    keeps_format = Path(output or "").suffix == ".txt" and read_as in _PLAIN_TEXT_FORMATS
    named = None if keeps_format else format_of_name(output or "")
    emit(dumps(script, to or named or read_as), output)
