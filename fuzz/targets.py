"""What must hold for any input. Each target takes text, and may raise only our own errors."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from lark import Lark, UnexpectedInput

import graphrepair as gr
from graphrepair.formats.dot.parser import parse
from graphrepair.formats.reading import FORMATS
from graphrepair.grammars import grammar_text
from graphrepair.script.text import UNPRINTABLE

SCRIPT = gr.Script(["a", "b and c", "it's d", "a"], [(1, 2), (1, 3), (3, 4)], goal="g")


def script_text(format: str | None, text: str) -> None:
    """What is read can be written, safely for a terminal, and reads back the same."""
    try:
        script = gr.loads(text, format)
    except gr.GraphRepairError as error:
        assert str(error)
        return
    for name in FORMATS:
        try:
            written = gr.dumps(script, name)
        except gr.FormatError:
            assert name not in ("dot", "json", "list")
            continue
        assert not UNPRINTABLE.search(written.replace("\n", "").replace("\t", ""))
        back = gr.loads(written)
        assert back == script
        if name in ("dot", "json", "list"):
            assert (back.goal or None) == (script.goal or None)
            assert [step.number for step in back] == [step.number for step in script]
    with suppress(gr.FormatError, gr.LimitError):
        edited = script.apply("insert 'x' at start")
        assert gr.loads(gr.dumps(edited, format or "dot")) == edited


@cache
def _larks_parser() -> Lark:
    return Lark(grammar_text("dot"), parser="lalr", lexer="contextual")


def dot_grammar(text: str) -> None:
    """Our loop over Lark's table accepts nothing that Lark's own refuses, and the reverse."""
    ours = theirs = True
    try:
        parse(text, object())
    except gr.ParseError:
        ours = False
    try:
        _larks_parser().parse(text)
    except UnexpectedInput:
        theirs = False
    assert ours == theirs


def edit_text(text: str) -> None:
    """What parses prints as text that parses to it, and applies or is refused."""
    try:
        patch = gr.parse_patch(text, on=SCRIPT)
    except gr.GraphRepairError as error:
        assert str(error)
        return
    assert gr.parse_patch(str(patch)) == gr.parse_patch(patch.format("literal")) == patch
    assert gr.Patch.from_json(patch.to_json()) == patch
    with suppress(gr.EditError, gr.LimitError):
        assert gr.equivalent(patch, gr.diff(SCRIPT, SCRIPT.apply(patch)), on=SCRIPT)


def edit_json(text: str) -> None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return
    with suppress(gr.GraphRepairError):
        assert gr.loads(gr.dumps(result := SCRIPT.apply(data), "json")) == result


TARGETS: dict[str, Callable[[str], None]] = {
    "edits": edit_text,
    "edit-json": edit_json,
    "dot-grammar": dot_grammar,
    "any-format": partial(script_text, None),
    **{format: partial(script_text, format) for format in FORMATS},
}
