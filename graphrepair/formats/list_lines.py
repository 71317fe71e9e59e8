"""The lines of a list as people and models write them: markers, emphasis, a title, chatter."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from graphrepair.errors import warn
from graphrepair.limits import enforce, most, past_limit
from graphrepair.script.text import plain_spaces, quote

ONE_LINE_STEPS = re.compile(r"(?:^|\s)steps:\s++(?=1\.\s)", re.IGNORECASE)

_GOAL = re.compile(r"(?:#++\s++)?(\**+)goal(\**+)\s*+:(\**+)", re.IGNORECASE)
_HEADING = re.compile(r"#++\s")
_STEPS_HEADING = re.compile(r"(?:#++\s++)?\**+steps\**+\s*+:?\**+", re.IGNORECASE)
_RULE = re.compile(r"-{3,}|={3,}|\*{3,}|_{3,}")
_BOX = r"(?:\[[ x✓]?\]\s++|[☐☑☒✅✓✔]\ufe0f?\s*+)"
_MARKER = re.compile(
    rf"""
    (?:[-*+–—·](?:\s++|$)|[•◦▪‣●○]\s*+)?
    {_BOX}?
    (?:
        (?:\#++\s++)?
        (?P<opened>\*\*|__)?
        (?:
            step\s*+(?P<worded>[0-9]{{1,18}})(?P<early>\*\*|__)?(?:\s*+[.):–—-]|(?(early)|(?!)))
          | \(?(?P<number>[0-9]{{1,18}})(?:\\?[.)]|(?::|\s[–—-])(?=\s++\D)|(?=\t))
        )
        (?(opened)(?P<late>\*\*|__)?)
        (?:\s++|$|(?=[^\W\d]|\*\*\w))
        {_BOX}?
    )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]++)\*\*(?![\w*])|\A__(?=.* )([^_]++)__\Z")
_SPARE_LINES = 100  # Beyond the limit on steps, for headings and chatter.


class Line(NamedTuple):
    offset: int
    marked: bool
    number: int | None
    content: str


def read_line(written: str, offset: int = 0) -> Line:
    marker = _MARKER.match(written)
    assert marker is not None  # Every part of a marker is optional.
    digits, content = marker["number"] or marker["worded"], written[marker.end() :]
    if marker["opened"] and not (marker["early"] or marker["late"]):
        content = content.replace(marker["opened"], "", 1)  # As in "**1. boil water**".
    return Line(offset, bool(marker[0]), int(digits) if digits else None, content)


def plain_text(content: str) -> str:
    """A JSON string's value, else the text without its bold marks."""
    content = content.strip()
    if content.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(content))
    return _BOLD.sub(lambda bold: bold[1] or bold[2], plain_spaces(content))


def opens_list(written: str) -> bool:
    return bool(
        _title(written) is not None or ONE_LINE_STEPS.match(written) or read_line(written).marked
    )


def has_marked_line(text: str) -> bool:
    return any(read_line(match[0]).marked for match in re.finditer(r"\S.*", text))


def _title(written: str) -> str | None:
    """What follows `Goal:` or a heading's `#`."""
    if goal := _GOAL.match(written):
        rest = written[goal.end() :]
        return rest.removesuffix(goal[1]) if not (goal[2] or goal[3]) else rest
    heading = _HEADING.match(written)
    if heading and not read_line(written).marked and not _STEPS_HEADING.fullmatch(written):
        return written[heading.end() :]
    return None


def goal_and_lines(text: str) -> tuple[str | None, list[Line]]:
    lines = _lines(text)
    if len(lines) == 1 and not lines[0].marked and (whole := _one_line_list(lines[0].content)):
        return whole
    marked = [index for index, line in enumerate(lines) if line.marked]
    if marked and _is_preamble(lines[: marked[0]], lines[marked[0]], text):
        above, steps = lines[: marked[0]], lines[marked[0] :]
    else:
        above, steps = _headings_of_plain_list(lines)
    goal, chatter = _goal_among(above)
    below = lines[marked[-1] + 1 :] if marked and steps[0].marked else []
    if below and _opens_paragraph(below[0], text) and _is_prose(below):
        steps, chatter = steps[: -len(below)], chatter + below
    if chatter:
        first, more = chatter[0], f" and {len(chatter) - 1} more" if len(chatter) > 1 else ""
        number = text.count("\n", 0, first.offset) + 1
        warn(f"skipped line {number}{more}, outside the list: {quote(first.content[:60])}")
    return goal, steps


def _lines(text: str) -> list[Line]:
    """An indented line with no marker continues the marked step above it."""
    lines: list[Line] = []
    limit, longest = most("steps"), most("text_length")
    for match in re.finditer(r"\S.*", text):
        if _RULE.fullmatch(written := match[0].rstrip()):
            continue
        line = read_line(written, match.start())
        if lines and lines[-1].marked and not line.marked and text[line.offset - 1] != "\n":
            if len(lines[-1].content) > longest:
                raise past_limit("text_length", "a step has")
            lines[-1] = lines[-1]._replace(content=f"{lines[-1].content} {line.content}")
        elif len(lines) > limit + _SPARE_LINES:
            raise past_limit("steps", "this list has")
        else:
            lines.append(line)
    return lines


def _opens_paragraph(line: Line, text: str) -> bool:
    before = text[: line.offset]
    return before.count("\n", len(before.rstrip().rstrip("-=*_").rstrip())) > 1


def _is_prose(lines: list[Line]) -> bool:
    """Lines that may be a script in another format are never skipped."""
    return not any("->" in line.content or "{" in line.content for line in lines)


def _is_preamble(lines: list[Line], first_step: Line, text: str) -> bool:
    if len(lines) < 2:
        return True
    last = lines[-1].content
    leads_in = last.rstrip("*").endswith(":") or _HEADING.match(last) or _GOAL.match(last)
    unknown = [line for line in lines if _title(line.content) is None]
    return _is_prose(unknown) and bool(
        leads_in or _STEPS_HEADING.fullmatch(last) or _opens_paragraph(first_step, text)
    )


def _headings_of_plain_list(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    for index, line in enumerate(lines[:2]):
        if not line.marked and _STEPS_HEADING.fullmatch(line.content):
            return lines[: index + 1], lines[index + 1 :]
    titled = bool(lines) and _title(lines[0].content) is not None
    return lines[:titled], lines[titled:]


def _goal_among(lines: list[Line]) -> tuple[str | None, list[Line]]:
    """The goal in the lines above the steps, and the other lines."""
    lines = [line for line in lines if not _STEPS_HEADING.fullmatch(line.content)]
    for line in sorted(lines, key=lambda line: not _GOAL.match(line.content)):
        if (title := _title(line.content)) is not None:
            goal = plain_text(title) if title.strip() else None
            return goal, [other for other in lines if other is not line]
    if len(lines) == 1:
        return plain_text(lines[0].content.removesuffix(":")).removesuffix(":"), []
    return None, lines


def _one_line_list(written: str) -> tuple[str | None, list[Line]] | None:
    """RL4F's `Goal: g Steps: 1. a 2. b`, cut only where the next number stands."""
    title = _title(written)
    rest = written if title is None else title
    steps = ONE_LINE_STEPS.match(rest) if title is None else ONE_LINE_STEPS.search(rest)
    if steps is None or (rest.lstrip().startswith('"') and plain_text(rest) != rest.strip()):
        return None
    lines, start = [], steps.end() + len("1.")
    for number in count(1):
        enforce("steps", number, "this list has")
        cut = f" {number + 1}. "
        end = rest.find(cut, start)
        lines.append(Line(0, True, number, rest[start : end if end >= 0 else None].strip()))
        if end < 0:
            break
        start = end + len(cut)
    return plain_text(rest[: steps.start()]) or None, lines
