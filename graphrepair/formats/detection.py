"""Finding the script in a text, and telling its format."""

from __future__ import annotations

import re

from graphrepair.errors import ParseError, warn
from graphrepair.formats.arrows import has_arrow, looks_like_arrows
from graphrepair.formats.json_text import looks_like_json
from graphrepair.formats.list_lines import has_marked_line
from graphrepair.formats.lists import looks_like_list
from graphrepair.formats.proscript_text import looks_like_proscript_text
from graphrepair.replies import fenced

_DOT_GAP = r"(?:\s|(?://|#)[^\n]*+|(?>/\*.*?\*/))*+"
_DOT_OPENING = re.compile(
    rf'{_DOT_GAP}(?:strict\b{_DOT_GAP})?(?:digraph\b|graph\b{_DOT_GAP}(?:\w+|"[^"]*")?{_DOT_GAP}\{{)',
    re.IGNORECASE | re.DOTALL,
)
# Surrounded by words, or misspelt. DOT's syntax error is better than a reading as a list or arrows.
_DOT_LINE = re.compile(r"^(?:strict )?digraph\b[^\n{]{0,99}\n?\{", re.MULTILINE)
_BROKEN_DOT = re.compile(
    r"\bdigraph\b[^\n{]{0,99}\{|\A\s*+[^\n{>]*+\{(?=.*->).*\}\s*+\Z", re.DOTALL
)
_JSON_LINE = re.compile(r'^[{\[]\s*+"', re.MULTILINE)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*+m")


def unwrapped(text: str) -> str:
    """The script, without what an editor, a terminal or a model put around it."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _DOT_OPENING.match(text) and text.rstrip().endswith("}"):
        return text  # Its strings may hold anything.
    text = _COLOUR_CODE.sub("", text)
    reply = fenced(text)
    if reply is None:
        return text
    plain = not has_marked_line(reply.code) and _format_of(reply.code) == "list"
    if plain and has_marked_line(reply.chatter):
        raise ParseError("there is a list and a code block; keep the one that is the script", text)
    return reply.code


def detect(text: str) -> str:
    if not text.strip():
        raise ParseError("there is no script: the text is empty")
    format = _format_of(text)
    if format == "list" and not has_marked_line(text):  # Any text is a list of plain lines.
        if found := _JSON_LINE.search(text):
            raise ParseError("there are words above this JSON; remove them", text, found.start())
        if has_arrow(text.strip().partition("\n")[2]):
            warn("each line is read as one step; if the arrows are edges, remove the other lines")
    return format


def _format_of(text: str) -> str:
    if looks_like_json(text):
        return "json"
    if _DOT_OPENING.match(text) or _DOT_LINE.search(text):
        return "dot"
    if looks_like_proscript_text(text):
        return "proscript-text"
    if looks_like_list(text):
        return "list"
    if _BROKEN_DOT.search(text):
        return "dot"
    return "arrows" if looks_like_arrows(text) else "list"
