"""Finding the answer in a model's reply, which puts it in Markdown code among other words."""

from __future__ import annotations

import re
import textwrap
from typing import NamedTuple

from graphrepair.errors import ParseError

_FENCE = re.compile(r"^[^\S\n]*+(`{3,}+|~{3,}+)([^`~\n]*+)$", re.MULTILINE)
_CODE_SPAN = re.compile(r"(?<!`)(`++)([^`\n]++)\1(?!`)")


class Reply(NamedTuple):
    code: str  # On the same lines as in the reply, so that an error names the right one.
    chatter: str


def fenced(text: str) -> Reply | None:
    """The one fenced block of `text`. To pick one of several, or half of one, would be a guess."""
    fences = _FENCE.finditer(text)
    opening = next(fences, None)
    if opening is None:
        return None
    closing = next((f for f in fences if f[1].startswith(opening[1]) and not f[2].strip()), None)
    if closing is None:
        raise ParseError(
            "this code fence is never closed; is the text cut short?", text, opening.start(1)
        )
    if another := next(fences, None):
        raise ParseError("this is a second code block; keep only one", text, another.start(1))
    code = textwrap.dedent(text[opening.end() : closing.start()])
    before = text[: opening.start()]
    return Reply("\n" * before.count("\n") + code, before + text[closing.end() :])


def code_span(text: str) -> str | None:
    """What stands between backticks within a line, if just one thing does."""
    spans = _CODE_SPAN.finditer(text)
    first = next(spans, None)
    return first[2] if first and next(spans, None) is None else None
