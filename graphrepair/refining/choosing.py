"""Choosing a repair among proposals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from graphrepair.correct.protocol import Proposal, simplest
from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.sameness import same_structure
from graphrepair.errors import EditError, ParseError, UnusableReplyError, UsageError
from graphrepair.memory.lesson import Lesson
from graphrepair.script.script import Script

Sourced = tuple[Proposal, Lesson | None]


@dataclass(frozen=True)
class Repair:
    """An edit and its result. `lesson` is the one that a repair from memory used.

    When none is proposed, `edit` is None and `script` is the input. `confidence` is then that of
    the best edit, which heads the `alternatives`.
    """

    edit: Edit | Patch | None
    script: Script
    confidence: float | None
    alternatives: tuple[Repair, ...] = ()
    lesson: Lesson | None = None

    def __bool__(self) -> bool:
        return self.edit is not None


@dataclass(frozen=True)
class Wishes:
    """What the caller will take."""

    kinds: list[str]
    accept: Callable[[Script], bool] | None
    at: int | None

    def met_by(self, script: Script, patch: Patch, result: Script) -> bool:
        return (
            all(edit.kind in self.kinds for edit in patch)
            and (self.at is None or any(touches(edit, script, self.at) for edit in patch))
            and (self.accept is None or bool(self.accept(result)))
        )


def touches(edit: Edit, script: Script, number: int) -> bool:
    """Whether the edit names this step, or inserts next to it."""
    if number in edit.steps or edit.kind != "insert":
        return number in edit.steps
    if not all(any(step.number == name for step in script) for name in edit.steps):
        return False  # Placed beside a step that its own patch inserts.
    result, key = script.apply(edit), script.step(number).id
    return any(key in edge for edge in result.edges if edge not in script.edges)


def choose(
    script: Script, proposals: Iterable[Sourced], wishes: Wishes, top: int, min_confidence: float
) -> Repair:
    ranked = _distinct_repairs(script, proposals, wishes)
    best = next(ranked, None)
    edits = (each for each in ranked if each)
    if best and (best.confidence is None or best.confidence >= min_confidence):
        return replace(best, alternatives=tuple(islice(edits, top - 1)))
    passed_over = (best, *islice(edits, top - 1)) if best else tuple(islice(edits, top))
    return Repair(None, script, passed_over[0].confidence if passed_over else None, passed_over)


def _distinct_repairs(
    script: Script, proposals: Iterable[Sourced], wishes: Wishes
) -> Iterator[Repair]:
    seen: list[Outcome] = []
    usable, failure = False, None
    for proposal, lesson in proposals:
        if proposal.edit is None:
            usable = True
            yield Repair(None, script, proposal.confidence)
            continue
        try:
            outcome = run(script, proposal.edit)
        except (ParseError, EditError, UsageError) as error:
            failure = failure or error
            continue
        usable, result = True, outcome.draft.finish()
        is_new = result != script and not any(same_structure(outcome, each) for each in seen)
        if is_new and wishes.met_by(script, outcome.patch, result):
            seen.append(outcome)
            yield Repair(simplest(outcome.patch), result, proposal.confidence, lesson=lesson)
    if failure and not usable:
        raise UnusableReplyError(f"the model proposed no edit that applies: {failure}") from failure
