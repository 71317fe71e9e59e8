"""Every way to read a text as one edit when its quotes are missing or unescaped.

The grammar stays the only definition of the language: this module cuts the text into tokens in
every way that the grammar's own parser accepts.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from lark import Lark, Token

from graphrepair.edits.base import Edit
from graphrepair.edits.syntax import EditBuilder
from graphrepair.errors import EditError, LimitError
from graphrepair.grammars import grammar_text
from graphrepair.limits import most

LOOSE_PREFIX = "LOOSE_"
_WORK_BUDGET = 200_000  # Places at which a token might end, summed over the cuts tried.
_CHARACTERS_A_UNIT = 1000  # Trying one place costs more in a longer text.
_TOKEN_END = re.compile(r"(?<=[^\w\s])|(?<=\w)(?!\w)")
_SEPARATOR = re.compile(r"[;\n][;\s]*")
_SPACE = re.compile(r"\s*")


@cache
def _parser() -> Lark:
    return Lark(grammar_text("edits"), parser="lalr", start="edit", transformer=EditBuilder())


@cache
def _pattern(terminal: str) -> re.Pattern[str]:
    return re.compile(_parser().get_terminal(terminal).pattern.to_regexp())


@cache
def _accepted_after(terminals: tuple[str, ...]) -> list[str]:
    parser = _parser().parse_interactive()
    parser.parser_state.parse_conf.callbacks = {}  # Only the parser's state matters here.
    for terminal in terminals:
        parser.feed_token(Token(terminal, ""))
    return sorted(parser.accepts())


def loose_readings(text: str) -> list[Edit]:
    readings: dict[Edit, None] = {}
    for tokens in _tokenisations(text.strip().removesuffix(";").removesuffix(".").rstrip()):
        parser = _parser().parse_interactive()
        try:
            for token in tokens:
                parser.feed_token(token)
            readings[parser.feed_token(Token("$END", ""))] = None
        except EditError:
            continue  # This cut names one step in two ways that disagree.
    return list(readings)


def _tokenisations(text: str) -> Iterator[tuple[Token, ...]]:
    if len(text) > most("text_length") or _holds_second_edit(text):
        return
    ends = [match.start() for match in _TOKEN_END.finditer(text)]
    cost_of_words = len(ends) * (1 + len(text) // _CHARACTERS_A_UNIT)
    pending: list[tuple[int, tuple[Token, ...]]] = [(0, ())]
    work = 0
    while pending:
        offset, tokens = pending.pop()
        so_far = tuple(token.type for token in tokens)
        work += cost_of_words if "LOOSE_WORDS" in _accepted_after(so_far) else 1
        if work > _WORK_BUDGET:
            raise LimitError("this edit can be read in too many ways; put its texts in quotes")
        if offset == len(text) and "$END" in _accepted_after(so_far):
            yield tokens
        for terminal, end in _next_tokens(text, offset, so_far, ends):
            pending.append((_skip_space(text, end), (*tokens, Token(terminal, text[offset:end]))))


def _skip_space(text: str, offset: int) -> int:
    return match.end() if (match := _SPACE.match(text, offset)) else offset


def _next_tokens(
    text: str, offset: int, so_far: tuple[str, ...], ends: list[int]
) -> list[tuple[str, int]]:
    """Each terminal that may come next and matches at `offset`, with where it would end."""
    accepted = _accepted_after(so_far)
    found = [
        (terminal, match.end())
        for terminal in accepted
        if terminal != "$END" and not terminal.startswith(LOOSE_PREFIX)
        if (match := _pattern(terminal).match(text, offset))
    ]
    if any(terminal.startswith("_") and text[offset].isalpha() for terminal, _ in found):
        return found  # A keyword that fits here is never the first word of a text.
    return found + [
        (terminal, end)
        for terminal in accepted
        if terminal.startswith(LOOSE_PREFIX)
        for end in ends
        if end > offset and _pattern(terminal).fullmatch(text, offset, end)
    ]


def opens_an_edit(text: str, offset: int = 0) -> bool:
    """Whether a verb of the language, and then something that may follow it, start here."""
    return any(
        _next_tokens(text, _skip_space(text, end), (verb,), [])
        for verb, end in _next_tokens(text, _skip_space(text, offset), (), [])
    )


def _holds_second_edit(text: str) -> bool:
    """A patch with a typing mistake must not pass as one edit with a long text."""
    return any(opens_an_edit(text, gap.end()) for gap in _SEPARATOR.finditer(text))
