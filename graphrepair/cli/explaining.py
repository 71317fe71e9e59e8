"""Telling a person what a model proposes, and asking them."""

import sys

from graphrepair.cli.streams import tell
from graphrepair.edits.base import Edit, Patch
from graphrepair.memory.lesson import Lesson
from graphrepair.memory.store import Addition
from graphrepair.refining.choosing import Repair
from graphrepair.script.changes import changes
from graphrepair.script.script import Script


def sureness(confidence: float | None) -> str:
    return "" if confidence is None else f"  (confidence {confidence:.2f})"


def tell_edit(
    before: Script, edit: Edit | Patch, confidence: float | None, lesson: Lesson | None
) -> None:
    """The edit, and the steps and arrows that it drops and adds."""
    tell(f"{edit}{sureness(confidence)}")
    after = before.apply(edit)
    change = changes(before, after)
    lines = [f"- {step.text}" for step in change.dropped_steps]
    lines += [f"+ {step.text}" for step in change.added_steps]
    lines += [f"~ {old.text} => {new.text}" for old, new in change.reworded_steps]
    for sign, script, edges in (
        ("-", before, change.dropped_edges),
        ("+", after, change.added_edges),
    ):
        text = {step.id: step.text for step in script}
        lines += [f"{sign} {text[source]} -> {text[target]}" for source, target in edges]
    for line in lines:
        tell("  " + " ".join(line.splitlines()))
    if lesson:
        tell(f"from {lesson}")


def tell_repair(before: Script, result: Repair) -> None:
    if result.edit is None:
        tell("no repair proposed")
    else:
        tell_edit(before, result.edit, result.confidence, result.lesson)
    for other in result.alternatives:
        named = other.edit.steps if isinstance(other.edit, Edit) else ()
        texts = "; ".join(before.step(name).text for name in named)
        lead = "or" if result else "passed over"
        tell(f"{lead}: {other.edit}{sureness(other.confidence)}  {texts}")


def tell_addition(added: Addition) -> None:
    tell(f"{'known already as' if added.merged else 'remembered as'} {added.lesson}")
    for old in added.replaced:
        tell(f"it replaces {old}")


def ask(question: str) -> str:
    """The answer is empty at the end of input."""
    tell(question)
    return sys.stdin.readline().strip()
