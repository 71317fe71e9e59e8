"""A lesson's mistake in words that carry over to another script."""

from __future__ import annotations

from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import After
from graphrepair.memory.lesson import Lesson
from graphrepair.script.parts import Step
from graphrepair.script.script import Script


def statement(lesson: Lesson) -> str:
    """The feedback, or else a sentence for each edit that names no step by number."""
    return lesson.feedback or " ".join(_sentence(edit, lesson.script) for edit in lesson._patch)


def surroundings(lesson: Lesson) -> str:
    """The steps that the edit names or writes."""
    named = [step.text for edit in lesson._patch for step in _named(edit, lesson.script)]
    written = [edit.text for edit in lesson._patch if isinstance(edit, Insert | Reword)]
    return "; ".join(dict.fromkeys(named + written))


def _named(edit: Edit, script: Script) -> list[Step]:
    """Without those that an earlier edit of the patch inserted."""
    by_number = {step.number: step for step in script}
    return [by_number[name] for name in edit.steps if isinstance(name, int) and name in by_number]


def _sentence(edit: Edit, script: Script) -> str:
    steps = _named(edit, script)
    texts = [step.text for step in steps]
    match edit, texts:
        case Insert(), _:
            return f"You have to {edit.text}."
        case Remove(), [text]:
            return f"There is no need to {text}."
        case Reword(), [text]:
            return f"You have to {edit.text}, not {text}."
        case Unorder(), [one, other]:
            return f"You can {one} and {other} in either order."
        case _, [one, other]:
            if isinstance(edit, Reorder):
                one_first = script.precedes(steps[1].number, steps[0].number)
            else:
                one_first = isinstance(edit, Order) or not isinstance(edit.location, After)
            first, second = (one, other) if one_first else (other, one)
            return f"You have to {first} before you {second}."
    return f"It is the wrong time to {' and '.join(texts)}."
