"""The `list` format: numbered, bulleted or plain lines under an optional goal."""

from __future__ import annotations

import re

from graphrepair.errors import ParseError
from graphrepair.formats.list_lines import (
    ONE_LINE_STEPS,
    goal_and_lines,
    opens_list,
    plain_text,
    read_line,
)
from graphrepair.script.numbering import made_up_id
from graphrepair.script.outline import Outline
from graphrepair.script.parts import StepId
from graphrepair.script.script import Script
from graphrepair.script.text import UNPRINTABLE, quote

_NUMBER = r"(?:steps?\s*+)?[0-9]{1,18}"
_AFTER = re.compile(
    rf"\(after\s++(none|{_NUMBER}(?:\s*+(?:,\s*+and|,|and|&)\s*+{_NUMBER})*+)\s*+\)\.?$",
    re.IGNORECASE,
)


def looks_like_list(text: str) -> bool:
    return opens_list(text.lstrip().partition("\n")[0].strip())


def read_list(text: str) -> Outline:
    goal, lines = goal_and_lines(text)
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
        outline.add_step(made_up_id(position), plain_text(content), number=number)
    id_of = {number: step_id for step_id, number in outline.numbers.items()}
    for position, after in enumerate(clauses, 1):
        step_id = made_up_id(position)
        if after is None and position > 1:
            outline.add_edge(made_up_id(position - 1), step_id)
        for number in (int(found[0]) for found in re.finditer("[0-9]+", after[1] if after else "")):
            if number in id_of:
                outline.add_edge(id_of[number], step_id)
            else:
                outline.add_fault(
                    f"step {outline.numbers[step_id]} is after the unknown step {number}"
                )
    return outline


def _spelled(text: str, misread: bool) -> str:
    plain = text and plain_text(text) == text and not misread and not UNPRINTABLE.search(text)
    return text if plain else quote(text)


def write_list(script: Script) -> str:
    lines = []
    if script.goal is not None:
        lines.append(f"Goal: {_spelled(script.goal, bool(ONE_LINE_STEPS.search(script.goal)))}")
    number_of = {step.id: step.number for step in script.steps}
    after: dict[StepId, list[int]] = {step.id: [] for step in script.steps}
    for source, target in script.edges:
        after[target].append(number_of[source])
    previous: list[int] = []
    for step in script._sequence:
        misread = _AFTER.search(step.text) or read_line(f"1. {step.text}").content != step.text
        line = f"{step.number}. {_spelled(step.text, bool(misread))}"
        if after[step.id] != previous:
            line += f" (after {', '.join(map(str, sorted(after[step.id]))) or 'none'})"
        lines.append(line)
        previous = [step.number]
    return "\n".join(lines or ["Steps:"]) + "\n"
