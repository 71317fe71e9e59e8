"""The `list` format: numbered, bulleted or plain lines under an optional goal."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from graphrepair.errors import ParseError
from graphrepair.script.numbering import made_up_id
from graphrepair.script.outline import Outline
from graphrepair.script.parts import StepId
from graphrepair.script.script import Script
from graphrepair.script.text import UNPRINTABLE, quote

_TITLE = re.compile(r"(?:#+\s+)?\**goal\**\s*:(?:\*\*)?|#+\s", re.IGNORECASE)
_STEPS_HEADING = re.compile(r"(?:#+\s+)?\**steps\**\s*:?\**", re.IGNORECASE)
_ONE_LINE_STEPS = re.compile(r"(?:^|\s)steps:\s+(?=1\.\s)", re.IGNORECASE)
_MARKER = re.compile(
    r"""
    (?P<bullet>[-*+•](?:\s+|$))?
    (?:
        (?P<bold>\*\*)?
        (?:step\s*(?P<worded>[0-9]{1,18})\s*[.):-]|\(?(?P<number>[0-9]{1,18})[.)])
        (?(bold)\*\*)(?:\s+|$|(?=[^\W\d]))
    )?
    (?P<box>\[[ x]\]\s+)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AFTER = re.compile(r"\(after\s+(none|[0-9]{1,18}(?:\s*,\s*[0-9]{1,18})*)\s*\)$", re.IGNORECASE)
_BOLD = re.compile(r"\*\*([^*]+)\*\*")


class _Line(NamedTuple):
    offset: int
    marked: bool
    number: int | None
    content: str


def looks_like_list(text: str) -> bool:
    first = text.lstrip().partition("\n")[0].strip()
    return bool(_TITLE.match(first) or _ONE_LINE_STEPS.match(first) or _line(0, first).marked)


def _line(offset: int, written: str) -> _Line:
    marker = _MARKER.match(written)
    assert marker is not None  # Every part of a marker is optional.
    digits = marker["number"] or marker["worded"]
    return _Line(offset, bool(marker[0]), int(digits) if digits else None, written[marker.end() :])


def _text(content: str) -> str:
    content = content.strip()
    if content.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(content))
    return bold[1] if (bold := _BOLD.fullmatch(content)) else content


def read_list(text: str) -> Outline:
    goal, lines = _goal_and_lines(text)
    for line in lines:
        if line.marked != lines[0].marked or (line.number is None) != (lines[0].number is None):
            raise ParseError(
                "this line is not marked like the first step; "
                "give every step a number, or a bullet, or neither",
                text,
                line.offset,
            )
    outline = Outline(goal, made_up_ids=True)
    clauses = [_AFTER.search(line.content) for line in lines]
    for position, (line, after) in enumerate(zip(lines, clauses, strict=True), 1):
        content = line.content[: after.start()] if after else line.content
        number = position if line.number is None else line.number
        outline.add_step(made_up_id(position), _text(content), number=number)
    id_of = {number: step_id for step_id, number in outline.numbers.items()}
    for position, after in enumerate(clauses, 1):
        step_id = made_up_id(position)
        if after is None and position > 1:
            outline.add_edge(made_up_id(position - 1), step_id)
        for number in map(int, re.findall("[0-9]+", after[1] if after else "")):
            if number in id_of:
                outline.add_edge(id_of[number], step_id)
            else:
                outline.reader_faults.append(
                    f"step {outline.numbers[step_id]} is after the unknown step {number}"
                )
    return outline


def _goal_and_lines(text: str) -> tuple[str | None, list[_Line]]:
    written = [(match.start(), match[0].rstrip()) for match in re.finditer(r"\S.*", text)]
    goal = None
    if written and not _STEPS_HEADING.fullmatch(first := written[0][1]):
        title = _TITLE.match(first)
        rest = first[title.end() :] if title else first
        steps = _ONE_LINE_STEPS.search(rest) if title or _ONE_LINE_STEPS.match(rest) else None
        if steps and _text(rest) == rest.strip() and len(written) == 1:
            return _text(rest[: steps.start()]) or None, _split_one_line(rest[steps.end() :])
        if title:
            goal = _text(rest) if rest.strip() else None
            del written[0]
        elif len(written) > 1 and _is_heading(first, written[1][1]):
            goal = _text(first.removesuffix(":"))
            del written[0]
    if written and _STEPS_HEADING.fullmatch(written[0][1]):
        del written[0]
    return goal, _join_wrapped([_line(*each) for each in written], text)


def _is_heading(line: str, following: str) -> bool:
    leads_steps = _line(0, following).marked or _STEPS_HEADING.fullmatch(following) is not None
    return leads_steps and not _line(0, line).marked


def _join_wrapped(lines: list[_Line], text: str) -> list[_Line]:
    """An indented line with no marker continues the marked step above it."""
    joined: list[_Line] = []
    for line in lines:
        if joined and joined[-1].marked and not line.marked and text[line.offset - 1] in " \t":
            joined[-1] = joined[-1]._replace(content=f"{joined[-1].content} {line.content}")
        else:
            joined.append(line)
    return joined


def _split_one_line(steps: str) -> list[_Line]:
    """Cut RL4F's `1. a 2. b` only where the next number stands, so a step may hold others."""
    lines, rest = [], steps.removeprefix("1.")
    for number in count(1):
        content, found, rest = rest.partition(f" {number + 1}. ")
        lines.append(_Line(0, True, number, content.strip()))
        if not found:
            break
    return lines


def _spelled(text: str, misread: bool) -> str:
    plain = text and _text(text) == text and not misread and not UNPRINTABLE.search(text)
    return text if plain else quote(text)


def write_list(script: Script) -> str:
    lines = []
    if script.goal is not None:
        lines.append(f"Goal: {_spelled(script.goal, bool(_ONE_LINE_STEPS.search(script.goal)))}")
    number_of = {step.id: step.number for step in script.steps}
    after: dict[StepId, list[int]] = {step.id: [] for step in script.steps}
    for source, target in script.edges:
        after[target].append(number_of[source])
    previous: list[int] = []
    for step in script._sequence:
        misread = _AFTER.search(step.text) or _line(0, f"1. {step.text}").content != step.text
        line = f"{step.number}. {_spelled(step.text, bool(misread))}"
        if after[step.id] != previous:
            line += f" (after {', '.join(map(str, sorted(after[step.id]))) or 'none'})"
        lines.append(line)
        previous = [step.number]
    return "\n".join(lines or ["Steps:"]) + "\n"
