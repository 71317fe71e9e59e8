"""Proposing edits to a script from the lessons in a memory."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from graphrepair.correct.candidates import CLAIMS
from graphrepair.correct.protocol import Corrector, Proposal, proposals_in
from graphrepair.edits.apply import run
from graphrepair.edits.base import Patch
from graphrepair.edits.diffing import diff
from graphrepair.errors import EditError, ParseError, UsageError
from graphrepair.memory.lesson import Lesson
from graphrepair.memory.memory import Memory
from graphrepair.memory.mistakes import statement
from graphrepair.script.script import Script

MIN_CONFIDENCE = 0.75
_LESSONS_CHECKED = 8
_NEAR_ENOUGH = 0.5  # The corrector expects feedback to apply, so it is too sure of far lessons.

Recollection = tuple[Proposal, Lesson]


def recall(script: Script, memory: Memory, corrector: Corrector) -> Iterator[Recollection]:
    """Lessons from this very script as they stand; then near ones that the corrector confirms."""
    known = memory._store.learnt_on(script)
    for lesson in known:
        # An equal script may number its steps otherwise.
        same_numbers = lesson.script.steps == script.steps and lesson.script.edges == script.edges
        edit = lesson.edit if same_numbers else diff(script, lesson.corrected)
        yield Proposal(edit, 1.0), lesson
    if known:
        return
    found = [
        (_discounted(proposal, similarity), lesson)
        for lesson, similarity in memory.search(script, top=_LESSONS_CHECKED)
        if lesson.corrected != script
        for proposal in _confirmed(script, lesson, corrector)
    ]
    yield from sorted(found, key=lambda each: -(each[0].confidence or 0))


def _discounted(proposal: Proposal, similarity: float) -> Proposal:
    if proposal.confidence is None or similarity >= _NEAR_ENOUGH:
        return proposal
    return Proposal(proposal.edit, proposal.confidence * max(similarity, 0) / _NEAR_ENOUGH)


def _confirmed(script: Script, lesson: Lesson, corrector: Corrector) -> Iterator[Proposal]:
    """The corrector's answer to the lesson's feedback, if it is the lesson's sort of edit."""
    for proposal in islice(proposals_in(corrector(script, statement(lesson))), 1):
        try:
            patch = run(script, proposal.edit or "").patch
        except (ParseError, EditError, UsageError):
            continue
        if patch and _claims(patch) <= _claims(lesson._patch):
            yield proposal


def _claims(patch: Patch) -> set[str]:
    return {CLAIMS.get(edit.kind, CLAIMS["order"]) for edit in patch}
