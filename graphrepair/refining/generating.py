"""Writing a script, or the rest of one, with a generator."""

from __future__ import annotations

import re
from collections.abc import Sequence

from graphrepair.errors import UnusableReplyError, UsageError
from graphrepair.models.generator import (
    Generator,
    GeneratorLike,
    as_generator,
    reply,
)
from graphrepair.models.local import LocalModel
from graphrepair.script.script import Script
from graphrepair.script.text import fold

DEFAULT_GENERATOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
MOST_STEPS = 12
_MARKER = re.compile(r"^[\s*#]*(?:(?:step\s*)?\d+[.):]|[-*•])\**\s+", re.IGNORECASE)
_NUMBER_MID_LINE = re.compile(r"(?<=[.;] )(?=(?:step )?\d+[.):] )", re.IGNORECASE)


def generate(
    goal: str,
    *,
    model: GeneratorLike = DEFAULT_GENERATOR,
    temperature: float = 0,
    max_steps: int = MOST_STEPS,
) -> Script:
    """A chain of steps towards `goal`, as a frozen language model writes it."""
    if not isinstance(goal, str) or not goal.strip():
        raise UsageError("the goal must say what the script is for")
    if max_steps < 1 or not temperature >= 0:
        raise UsageError("max_steps must be at least 1, and temperature at least 0")
    if steps := next_steps(as_generator(model), goal, [], temperature, max_steps):
        return Script(steps, goal=goal)
    raise UnusableReplyError("the model wrote no steps")


def next_steps(
    generator: Generator, goal: str | None, done: Sequence[str], temperature: float, most: int
) -> list[str]:
    """Up to `most` steps that follow those in `done`."""
    task = f"Goal: {goal}\n" if goal else ""
    prompt = f"{task}Write the steps as a numbered list. Each step is one short line."
    listed = "".join(f"{number}. {text}\n" for number, text in enumerate(done, 1))
    if isinstance(generator, LocalModel):
        # Its answer can be begun for it, which a small model follows better than a request.
        opening = f"{len(done) + 1}."

        def has_enough(text: str) -> bool:
            return len(_items(f"{opening} {text}")) > most or text.count("\n") >= 2 * most

        text = f"{opening} {generator._write(prompt, temperature, listed + opening, has_enough)}"
        steps = _items(text)
    else:
        if done:
            prompt += f"\nThe list begins:\n{listed}Write only the steps that follow, if any."
        steps = _items(reply(generator, prompt, temperature))
        if done and list(map(fold, steps[: len(done)])) == list(map(fold, done)):
            del steps[: len(done)]
    return steps[:most]


def _items(text: str) -> list[str]:
    """The entries of a list, without the chatter around it. A model's numbers are not trusted."""
    lines = [part for line in text.splitlines() for part in _NUMBER_MID_LINE.split(line)]
    listed = [_MARKER.sub("", line) for line in lines if _MARKER.match(line)]
    plain = [line for line in lines if not line.rstrip().endswith(":") and "```" not in line]
    cleaned = (line.replace("**", "").strip() for line in listed or plain)
    return [line for line in cleaned if re.search(r"[^\W\d]", line) or (listed and line)]
