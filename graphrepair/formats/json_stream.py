"""Cutting JSON of any size into its records."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from graphrepair.errors import GraphRepairError, LimitError, ParseError, located
from graphrepair.formats.json_text import json_cause
from graphrepair.limits import most, past_limit

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"\s*")
_LONGEST_TOKEN = len("-Infinity")


def json_items(pieces: Iterator[str], name: str, *, series: bool = True) -> Iterator[str]:
    """The text of each item of an array, or of each value in a `series`, as jq prints them."""
    window = _Window(pieces, name)
    while window.next_character():
        if not window.skip("["):
            yield window.value()
        elif not window.skip("]"):
            yield window.value()
            while window.skip(",") and window.next_character() != "]":
                yield window.value()
            if not window.skip("]"):
                with located(name):
                    raise window.fault("expecting ',' or ']'", window.at)
        if not series and window.next_character():
            with located(name):
                raise window.fault("extra data", window.at)


class _Window:
    """The part of the text that is being read. `json` itself finds where a value ends."""

    def __init__(self, pieces: Iterator[str], name: str) -> None:
        self._pieces, self._name = pieces, name
        self._text, self.at = "", 0
        self._lines_before = self._columns_before = 0

    def next_character(self) -> str:
        """The next that is not a space, or "" at the end."""
        while True:
            self.at = _SPACE.match(self._text, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self._text) or not self._grow():
                return self._text[self.at : self.at + 1]

    def skip(self, character: str) -> bool:
        found = self.next_character() == character
        self.at += found
        return found

    def value(self) -> str:
        self.next_character()
        while True:
            with located(self._name):
                length, fault = self._measure()
                if length > most("file_bytes"):
                    raise past_limit("file_bytes", "a record has")
            may_go_on = self.at + length > len(self._text) - _LONGEST_TOKEN
            if not (may_go_on and self._grow()):
                break
        if fault:
            with located(self._name):
                raise fault
        self.at += length
        return self._text[self.at - length : self.at]

    def _measure(self) -> tuple[int, GraphRepairError | None]:
        """How far the next value reads well, and what stops it there, if not its end."""
        try:
            return _DECODER.raw_decode(self._text, self.at)[1] - self.at, None
        except json.JSONDecodeError as error:
            end = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            return end - self.at, self.fault(json_cause(error), error.pos)
        except (RecursionError, ValueError):
            raise LimitError("this JSON is nested too deeply, or has too long a number") from None

    def fault(self, cause: str, offset: int) -> ParseError:
        error = ParseError(f"not valid JSON ({cause})", self._text, offset)
        if error.line == 1:
            error.column += self._columns_before
        error.line += self._lines_before
        return error

    def _grow(self) -> bool:
        """Drop what was read and double the rest, so that retries take linear time in all."""
        added, wanted = [], max(len(self._text) - self.at, 4096)
        for piece in self._pieces:
            added.append(piece)
            if (wanted := wanted - len(piece)) <= 0:
                break
        if not added:
            return False
        read = self._text[: self.at]
        self._lines_before += read.count("\n")
        _, line_feed, last_line = read.rpartition("\n")
        self._columns_before = len(last_line) + (0 if line_feed else self._columns_before)
        self._text, self.at = self._text[self.at :] + "".join(added), 0
        return True
