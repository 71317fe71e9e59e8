"""Loading the Lark grammars, and turning Lark's errors into ours."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from lark import UnexpectedInput, UnexpectedToken

from graphrepair.errors import ParseError
from graphrepair.script.text import quote

_PACKAGE = Path(__file__).parent


def grammar_text(name: str) -> str:
    # A wheel has the grammars inside the package, and a checkout has them beside it.
    folder = (
        _PACKAGE / "grammar" if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent / "grammar"
    )
    return (folder / f"{name}.lark").read_text(encoding="utf-8")


def syntax_error(
    error: UnexpectedInput, text: str, describe: Callable[[str], str | None]
) -> ParseError:
    """`describe` gives a terminal's name for people, or None to leave it out."""
    terminals = error.interactive_parser.accepts()
    expected = sorted({name for terminal in terminals if (name := describe(terminal))})
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return ParseError("the text ends too soon", text, len(text.rstrip()), expected)
    offset = error.pos_in_stream or 0
    if text[offset] == '"' and text.count('"', offset) == 1:
        return ParseError("this quote is never closed", text, offset)
    found = text[offset] if text[offset].isspace() else text[offset : offset + 30].split()[0]
    return ParseError(f"unexpected {quote(found)}", text, offset, expected)
