"""Loading the Lark grammars, and saying why a text does not fit one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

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
    text: str, offset: int, accepted: Iterable[str], describe: Callable[[str], str | None]
) -> ParseError:
    """`describe` gives an accepted terminal's name for people, or None to leave it out."""
    expected = sorted({name for terminal in accepted if (name := describe(terminal))})
    if offset >= len(text):
        return ParseError("the text ends too soon", text, len(text.rstrip()), expected)
    if text[offset] in '"“' and not any(mark in text[offset + 1 :] for mark in '"”'):
        return ParseError("this quote is never closed", text, offset)
    found = text[offset] if text[offset].isspace() else text[offset : offset + 30].split()[0]
    return ParseError(f"unexpected {quote(found)}", text, offset, expected)
