"""The lines of a batch file, read as they arrive."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from graphrepair.errors import UsageError, located
from graphrepair.limits import most, past_limit

FENCE = re.compile(r" {0,3}(```+|~~~+)[\w+-]*\s*\Z")


def look_ahead(pieces: Iterator[str], count: int) -> tuple[list[str], Iterator[str]]:
    """The first `count` pieces that are not blank, and all of `pieces` again."""
    read, found = [], []
    for piece in pieces:
        read.append(piece if piece.strip() or not piece.endswith("\n") else "\n")
        if piece.strip():
            found.append(piece)
        if len(found) == count:
            break
    return found, chain(read, pieces)


def whole_lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    line, number, limit = "", 1, most("file_bytes")
    for piece in pieces:
        line += piece
        if len(line) > limit:
            with located(f"{name}, line {number}"):
                raise past_limit("file_bytes", "this record has")
        if line.endswith("\n"):
            yield line
            line, number = "", number + 1
    if line:
        yield line


def inside_fence(pieces: Iterable[str], name: str, *, keep_numbers: bool = True) -> Iterator[str]:
    """The one code block of a model's reply. To `keep_numbers`, other lines stay, as blanks."""
    fences, opening = 0, ""
    for piece in pieces:
        if (fence := FENCE.match(piece)) and fence[1].startswith(opening):
            fences, opening = fences + 1, opening or fence[1]
            if fences > 2:
                with located(name):
                    raise UsageError("there are several code blocks; remove the fences and chatter")
        elif fences == 1:
            yield piece
            continue
        if keep_numbers and piece.endswith("\n"):
            yield "\n"
