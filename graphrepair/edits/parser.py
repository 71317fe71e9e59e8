"""Reading edits from text."""

from __future__ import annotations

from functools import cache

from lark import Lark, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternRE, TerminalDef

from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.draft import Draft
from graphrepair.edits.loose import LOOSE_PREFIX, loose_readings, opens_an_edit
from graphrepair.edits.syntax import EditBuilder
from graphrepair.errors import EditError, ParseError, UsageError
from graphrepair.grammars import grammar_text, syntax_error
from graphrepair.limits import enforce, most, past_limit
from graphrepair.replies import code_span, fenced
from graphrepair.script.networkx_graphs import ScriptLike, as_script

_MOST_READINGS_LISTED = 10
_TERMINAL_NAMES = {
    "NUMBER": "a step number",
    "STRING": "a quoted text",
    "$END": "the end of the edit",
    "_SEPARATOR": None,
    "_FULL_STOP": None,
    "_COMMA": "','",
    "_OPEN": "'<'",
    "_CLOSE": "'>'",
}


def parse_edit(text: str, *, on: ScriptLike | None = None) -> Edit:
    """Read one edit, in any known spelling.

    Unquoted text may be cut in several ways; `on` picks the cut that names its steps.

    >>> print(parse_edit("Insert node 'adjust the chair's position' before 4"))
    insert "adjust the chair's position" before step 4
    """
    patch = parse_patch(text, on=on)
    if len(patch) != 1:
        hint = "; parse_patch() reads several" if patch else ""
        raise ParseError(f"expected one edit, found {len(patch)}{hint}", text)
    return patch[0]


def parse_patch(text: str, *, on: ScriptLike | None = None) -> Patch:
    """Read any number of edits, separated by newlines or `;`, or a reply with them as code."""
    if not isinstance(text, str):
        raise UsageError(f"expected the text of an edit, not {text!r}")
    enforce("file_bytes", len(text), "this patch has")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        return _read(text, on)
    except ParseError:
        reply = fenced(text)
        code = reply.code if reply else _lone_code_span(text)
        if code is None:
            raise
    return _read(code, on)


def _lone_code_span(text: str) -> str | None:
    """Backticks inside a mistyped edit are part of its text, and no sign of a reply."""
    return None if opens_an_edit(text) else code_span(text)


def _read(text: str, on: ScriptLike | None) -> Patch:
    parser, room = _strict_parser().parse_interactive(text), most("patch_edits") + 1
    try:
        for token in parser.iter_parse():
            room -= token.type == "_SEPARATOR"
            if room < 0:
                raise past_limit("patch_edits", "this patch has")
        patch: Patch = parser.feed_eof()
        return patch
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        offset = len(text) if ended else error.pos_in_stream or 0
    # Outside the handler, because Dask pickles an error's context, and Lark's does not pickle.
    if readings := loose_readings(text):
        return Patch([_choose(readings, text, on)])
    raise syntax_error(text, offset, parser.accepts(), _describe)


def _choose(readings: list[Edit], text: str, on: ScriptLike | None) -> Edit:
    if on is not None and len(readings) > 1:
        draft = Draft(as_script(on))
        fitting: dict[Edit, Edit] = {}
        refusals = []
        for reading in readings:
            try:
                fitting.setdefault(reading._resolved(draft.number), reading)
            except EditError as error:
                refusals.append(f"as {reading}: {error.message}")
        if not fitting:
            raise EditError(f"no reading of this edit fits the script:{_listed(refusals)}")
        readings = list(fitting.values())
    if len(readings) > 1:
        listing = _listed([str(reading) for reading in readings])
        raise ParseError(f"this edit has several readings; quote its texts:{listing}", text)
    return readings[0]


def _listed(lines: list[str]) -> str:
    return "".join(f"\n  - {line}" for line in sorted(lines)[:_MOST_READINGS_LISTED])


@cache
def _strict_parser() -> Lark:
    def never_loose(terminal: TerminalDef) -> None:
        if terminal.name.startswith(LOOSE_PREFIX):
            terminal.pattern = PatternRE(f"(?!){terminal.name}")

    return Lark(
        grammar_text("edits"),
        parser="lalr",
        start="patch",
        transformer=EditBuilder(),
        edit_terminals=never_loose,
    )


def _describe(terminal: str) -> str | None:
    if terminal in _TERMINAL_NAMES:
        return _TERMINAL_NAMES[terminal]
    if terminal.startswith(LOOSE_PREFIX):
        return None
    if terminal.endswith("_TAG"):
        return f"[{terminal[1:].removesuffix('_TAG')}]"
    return f"'{terminal[1:].lower().replace('_', ' ')}'"
