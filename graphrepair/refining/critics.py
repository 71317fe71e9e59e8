"""Where each round of refinement gets its complaint."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from graphrepair.edits.base import Edit, Patch
from graphrepair.memory.lesson import Lesson
from graphrepair.models.generator import Generator, reply
from graphrepair.refining.finding import Finding
from graphrepair.script.script import Script

_NO_COMPLAINT = re.compile(r"\W*(?:$|none\b|no (?:mistakes?|problems?|issues?)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Round:
    """One accepted edit. `script` is what it was applied to; a finder gives no `feedback`."""

    script: Script
    feedback: str | None
    edit: Edit | Patch
    confidence: float | None
    lesson: Lesson | None = None

    def __str__(self) -> str:
        said = f"Feedback: {self.feedback}\n" if self.feedback else ""
        return f"An earlier version:\n{self.script}\n{said}Edit: {self.edit}"


# A sentence of feedback, a faulty step, or None when nothing is wrong.
Complaint: TypeAlias = str | int | Finding | None
Critic: TypeAlias = Callable[[Script], Complaint] | Callable[[Script, Sequence[Round]], Complaint]


def with_history(critic: Critic) -> Callable[[Script, Sequence[Round]], Complaint]:
    """A checker need not take the history."""
    parameters = inspect.signature(critic).parameters.values()
    required = [p for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    if len(required) > 1 or any(p.name == "history" for p in parameters):
        return critic  # type: ignore[return-value]
    return lambda script, _: critic(script)  # type: ignore[call-arg]


def self_critique(generator: Generator, script: Script, history: Sequence[Round]) -> str | None:
    earlier = "".join(f"{each}\n\n" for each in history)
    text = reply(
        generator,
        f"{earlier}{script}\n\nIs a step of this script missing, needless or out of order? "
        'Name the one worst problem in one sentence, or answer "None" if there is none.',
    )
    return None if _NO_COMPLAINT.match(text) else text.partition("\n\n")[0]
