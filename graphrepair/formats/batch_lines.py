"""The lines of a batch file, read as they arrive."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from graphrepair.errors import UsageError, located
from graphrepair.limits import most, past_limit

HEAD_LINES = 20  # What tells the kind of file. A title, or chatter, must fit in so many.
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
    fences, opening, lines_after = 0, "", 0
    for piece in pieces:
        if (fence := FENCE.match(piece)) and fence[1].startswith(opening):
            fences, opening = fences + 1, opening or fence[1]
        elif fences == 1:
            yield piece
            continue
        lines_after += fences == 2 and not piece.isspace()
        if fences > 2 or (fences == 2 and (piece.startswith("{") or lines_after > HEAD_LINES)):
            with located(name):
                raise UsageError("more follows the code block; remove the fences and the chatter")
        if keep_numbers and piece.endswith("\n"):
            yield "\n"
    if fences == 1:
        with located(name):
            raise UsageError("the code fence is never closed; is the text cut short?")
