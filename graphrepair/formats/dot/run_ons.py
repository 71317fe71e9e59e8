"""Noticing unquoted words that DOT reads as several nodes, as in `boil water -> pour tea`."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from graphrepair.formats.dot.scopes import Scope
from graphrepair.formats.dot.strings import KEYWORDS
from graphrepair.script.text import quote

_NEXT_WORD = re.compile(r'\s*+(-?[^\s\-;,:=\[\]{}<>"“]*+)(\s*+=)?')
_LIKE_AN_ID = re.compile(r"[A-Za-z]|[A-Za-z_]*+[0-9]+")


class _RunOn(NamedTuple):
    word: str
    offset: int
    following: str
    end: int


class RunOns:
    def __init__(self, text: str) -> None:
        self.text = text
        self._first: dict[Scope, _RunOn] = {}
        self._latest: Scope | None = None

    def note(self, word: str, offset: int, scope: Scope, nodes: Container[str]) -> None:
        self._latest = None
        if scope in self._first:
            return
        match = _NEXT_WORD.match(self.text, offset + len(word))
        assert match is not None  # Every part is optional.
        following, assigned = match.groups()
        if not following or assigned or following.lower() in KEYWORDS:
            return
        listing = _LIKE_AN_ID.fullmatch(word) and _LIKE_AN_ID.fullmatch(following)
        if not (listing or following == word or following in nodes):
            self._first[scope] = _RunOn(word, offset, following, match.end())
            self._latest = scope

    def excuse(self, value: str) -> None:
        """The last word was the value of a setting, as in `rankdir=LR a -> b`."""
        if self._latest is not None and self._first[self._latest].word is value:
            del self._first[self._latest]
            self._latest = None

    def doubt(self, root: Scope) -> str | None:
        """Braces with no edge inside, as in `{wash dry} -> fold`, rightly list several nodes."""
        for scope, run_on in self._first.items():
            if scope is root or scope.has_edges:
                line = self.text.count("\n", 0, run_on.offset) + 1
                return (
                    f"line {line}: DOT reads {quote(run_on.word)} and {quote(run_on.following)} "
                    f"apart; if they are one text, put it in double quotes, "
                    f"as in {quote(self.text[run_on.offset : run_on.end])}"
                )
        return None
