"""When a new lesson repeats an older one, and when it contradicts it."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.memory.lesson import Lesson
from graphrepair.script.script import Script
from graphrepair.script.text import fold

_NEAR_COPY_SHARE = 0.6  # Of the two scripts' step texts, in both.

Subject = frozenset[str]  # One step's text, or two.


def _goal(lesson: Lesson) -> str:
    return fold(lesson.script.goal or "")


def _texts(script: Script) -> set[str]:
    return {fold(step.text) for step in script}


def _same_words(one: Lesson, other: Lesson) -> bool:
    return fold(one.feedback or "") == fold(other.feedback or "")


def _same_fault(one: Lesson, other: Lesson) -> bool:
    return _goal(one) == _goal(other) and one.script == other.script


def repeats(new: Lesson, old: Lesson) -> bool:
    """Other feedback for the same edit is no repeat: each wording may find other scripts."""
    adds_no_words = _same_words(new, old) or None in (new.feedback, old.feedback)
    return adds_no_words and _same_fault(new, old) and new.corrected == old.corrected


def contradicts(new: Lesson, old: Lesson) -> bool:
    """On one script or near copies, the two say opposite things of a step or a pair."""
    if _same_fault(new, old):
        if new.corrected == old.corrected:
            return False
        if new.feedback and _same_words(new, old):
            return True
    ours, theirs = (_texts(each.script) | _texts(each.corrected) for each in (new, old))
    if _goal(new) != _goal(old) or len(ours & theirs) < _NEAR_COPY_SHARE * len(ours | theirs):
        return False
    subjects = set(_subjects(new)) & set(_subjects(old))
    return any(_verdict(new, subject) != _verdict(old, subject) for subject in subjects) or (
        _same_fault(new, old) and _places_disagree(new, old)
    )


def _places_disagree(one: Lesson, other: Lesson) -> bool:
    """Each inserts, moves or rewords the same one step, and their results differ."""
    placed = [
        {_placed_text(each, edit) for edit in each._patch} if len(each._patch) == 1 else {None}
        for each in (one, other)
    ]
    return placed[0] == placed[1] != {None}


def _placed_text(lesson: Lesson, edit: Edit) -> str | None:
    if isinstance(edit, Insert):
        return fold(edit.text)
    return fold(lesson.script.step(edit.step).text) if isinstance(edit, Move | Reword) else None


def _subjects(lesson: Lesson) -> Iterator[Subject]:
    """What the lesson speaks of. To order two steps is also to want both."""
    text_of = {step.number: fold(step.text) for step in lesson.script}
    for edit in lesson._patch:
        named = [text_of[n] for n in edit.steps if isinstance(n, int) and n in text_of]
        if isinstance(edit, Insert | Reword):
            yield frozenset([fold(edit.text)])
        if isinstance(edit, Remove | Reword | Reorder | Order | Unorder | Move):
            yield from (frozenset([text]) for text in named)
        if isinstance(edit, Reorder | Order | Unorder | Move) and len(set(named)) == 2:
            yield frozenset(named)


def _verdict(lesson: Lesson, subject: Subject) -> object:
    """Whether the corrected script has the step, or how it orders the pair."""
    script = lesson.corrected
    groups = [[s.number for s in script if fold(s.text) == text] for text in sorted(subject)]
    if len(groups) == 1:
        return bool(groups[0])
    first, second = groups
    return {(script.precedes(a, b), script.precedes(b, a)) for a in first for b in second}


def script_key(script: Script) -> int:
    return _key(sorted(_texts(script)))


def lookup_keys(lesson: Lesson) -> set[int]:
    """Two lessons that repeat or contradict each other share one of these."""
    subjects = {_key((_goal(lesson), sorted(subject))) for subject in _subjects(lesson)}
    return {script_key(lesson.script), *subjects}


def _key(topic: object) -> int:
    """Keys are stored, so any change to them needs a migration."""
    return int.from_bytes(hashlib.sha256(ascii(topic).encode()).digest()[:8], signed=True)
