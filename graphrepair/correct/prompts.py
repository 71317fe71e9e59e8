"""How a script and its feedback are put to a language model."""

from __future__ import annotations

from collections.abc import Sequence

from graphrepair.script.script import Script
from graphrepair.script.text import quote

NO_CHANGE = "no change."
_EDIT_FORMS = f"""\
insert "new step" after step N.
insert "new step" before step N.
remove step N.
reorder step N and step M.
order step N before step M.
unorder step N and step M.
{NO_CHANGE}"""


def briefing(script: Script, feedback: str, history: Sequence[str]) -> str:
    earlier = "".join(f"{each}\n\n" for each in history)
    return (
        f"{earlier}Here is a script. A step follows the one above it, unless it says otherwise.\n"
        f"{script}\n\nFeedback: {feedback}"
    )


def instructed_prompt(script: Script, feedback: str, history: Sequence[str]) -> str:
    return (
        f"{briefing(script, feedback, history)}\n\n"
        f"Answer with the one edit that the feedback asks for, in one of these forms:\n"
        f"{_EDIT_FORMS}"
    )


def dot_prompt(script: Script, feedback: str) -> str:
    """FBNet's input. It is part of the model folder's format, so it does not use the DOT writer."""
    number = {step.id: step.number for step in script}
    nodes = [f"{step.number} [label={quote(step.text)}]" for step in script]
    edges = [f"{number[source]} -> {number[target]}" for source, target in script.edges]
    return f"feedback: {feedback} script: digraph {{ {'; '.join(nodes + edges)} }}"
