"""What cases teach the ranker: their own edits, and when to change nothing."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from graphrepair.correct.candidates import NOTHING, Candidate, candidates
from graphrepair.correct.training.cases import Case
from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.sameness import place_shape
from graphrepair.script.isomorphism import isomorphic
from graphrepair.script.script import Script

# For each case, the chance of each example that is derived from it.
_SATISFIED_SHARE = 0.14
_UNRELATED_SHARE = 0.07
_FAULTY_WITHOUT_FEEDBACK_SHARE = 0.3
_CORRECT_WITHOUT_FEEDBACK_SHARE = 0.1
_STEPS_ADDED = {"insert": 1, "remove": -1}


@dataclass(frozen=True)
class Example:
    script: Script
    feedback: str | None
    acceptable: list[Candidate]


def matching(script: Script, reference: Outcome) -> list[Candidate]:
    """The candidates that have the reference's `place`."""
    wanted = place_shape(reference)
    return [
        each
        for each in candidates(script)
        if each.edit and len(script) + _STEPS_ADDED.get(each.kind, 0) == len(wanted.labels)
        if isomorphic(place_shape(run(script, each.edit)), wanted)
    ]


def own_example(case: Case) -> Example:
    """Nothing is acceptable in it when the ranker has no candidate like a reference."""
    found = [each for one in case.references for each in matching(case.script, one)]
    if case.may_stay:
        found += [each for each in candidates(case.script) if not each.edit]
    return Example(case.script, case.feedback, list(dict.fromkeys(found)))


def examples(cases: Sequence[Case], seed: int) -> Iterator[Example]:
    chance = random.Random(seed)
    for case in cases:
        if not (own := own_example(case)).acceptable:
            continue
        yield own
        if case.may_stay:
            continue
        other = chance.choice(cases)
        if chance.random() < _UNRELATED_SHARE and other.topic != case.topic:
            yield Example(case.script, other.feedback, [NOTHING])
        if chance.random() < _FAULTY_WITHOUT_FEEDBACK_SHARE:
            yield replace(own, feedback=None)
        # With several references, one of them may leave another fault in the script.
        if len(case.references) == 1:
            repaired = case.references[0].draft.finish()
            if chance.random() < _SATISFIED_SHARE:
                met = _claim_met(own.acceptable[0], case.script, repaired)
                yield Example(repaired, case.feedback, [met])
            if chance.random() < _CORRECT_WITHOUT_FEEDBACK_SHARE:
                yield Example(repaired, None, [NOTHING])


def _claim_met(applied: Candidate, before: Script, after: Script) -> Candidate:
    """The candidate that says of `after` that it has had this edit already."""
    if applied.kind == "insert":
        slots = {slot for key, slot in after._slots.items() if key not in before._slots}
    else:
        slots = {after._slots.get(before._sequence[slot].id, -1) for slot in applied.slots}
    met = (each for each in candidates(after) if not each.edit and each.slots == slots)
    return next(met, NOTHING)
