"""The answers that the built-in corrector chooses among. Every edit among them applies."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert, Order, Remove, Reorder, Unorder
from graphrepair.edits.locations import After, Before, Start
from graphrepair.errors import LimitError
from graphrepair.script.script import Script

# Each kind of candidate, and what feedback claims when it means that kind. A claim that the
# script already meets is a candidate too, without an edit, so that it can win.
# This table's order and the features below are part of the model folder's format.
CLAIMS = {
    "insert": "a step is missing",
    "remove": "a step is unwanted",
    "reorder": "one step goes first",
    "order": "one step goes first",
    "ordered already": "one step goes first",
    "unorder": "two steps are independent",
    "unordered already": "two steps are independent",
    "present already": "a step is needed",
    "nothing": "nothing about these steps",
}
FEATURE_COUNT = 16
MOST_STEPS = 200
UNWRITTEN = "(new step)"
_NO_STEP = -1


class Candidate(NamedTuple):
    """An edit or none, and the slots of the two steps that it is about.

    For an insert these are its neighbours. Where one step goes first, that one is `first`.
    """

    kind: str
    first: int
    second: int
    edit: Edit | None = None

    @property
    def slots(self) -> set[int]:
        return {self.first, self.second} - {_NO_STEP}


NOTHING = Candidate("nothing", _NO_STEP, _NO_STEP)


def candidates(script: Script, *, with_claims: bool = True) -> list[Candidate]:
    """`NOTHING` comes first. Without feedback there are no claims for the script to meet."""
    if len(script) > MOST_STEPS:
        raise LimitError(
            f"this model scores every pair of steps, and takes at most {MOST_STEPS} "
            f"steps; this script has {len(script)}"
        )
    found = [*_step_candidates(script), *_pair_candidates(script)]
    return [NOTHING, *(each for each in found if with_claims or each.edit)]


def _editing(edit: Edit, first: int, second: int) -> Candidate:
    return Candidate(edit.kind, first, second, edit)


def _step_candidates(script: Script) -> Iterator[Candidate]:
    order = script._order
    if not script.steps:
        yield _editing(Insert(UNWRITTEN, Start()), _NO_STEP, _NO_STEP)
    for slot, step in enumerate(script._sequence):
        previous = next(order.last_of(order.earlier[slot]), _NO_STEP)
        following = next(order.first_of(order.later[slot]), _NO_STEP)
        yield Candidate("present already", slot, slot)
        yield _editing(Remove(step.number), slot, slot)
        yield _editing(Insert(UNWRITTEN, After(step.number)), slot, following)
        same_as_after_previous = (
            previous != _NO_STEP
            and order.up_to(previous) == order.earlier[slot]
            and order.later[previous] == order.onward(slot)
        )
        if not same_as_after_previous:
            yield _editing(Insert(UNWRITTEN, Before(step.number)), previous, slot)


def _pair_candidates(script: Script) -> Iterator[Candidate]:
    order = script._order
    # Slots are in a workable order, so `late` never precedes `early`.
    for (early, one), (late, other) in combinations(enumerate(script._sequence), 2):
        if order.precedes(early, late):
            yield Candidate("ordered already", early, late)
            if one.text != other.text:
                yield _editing(Reorder(*sorted((one.number, other.number))), late, early)
            if not order.later[early] & order.earlier[late]:
                yield _editing(Unorder(one.number, other.number), early, late)
        else:
            yield Candidate("unordered already", early, late)
            yield _editing(Order(one.number, other.number), early, late)
            yield _editing(Order(other.number, one.number), late, early)


def _interchangeable(script: Script, one: int, other: int) -> bool:
    order = script._order
    return order.earlier[one] == order.earlier[other] and order.later[one] == order.later[other]


def features(script: Script, candidate: Candidate) -> list[float]:
    """What the encoder cannot see in a flat list of steps: where they stand in the order."""
    first, second, order = candidate.first, candidate.second, script._order
    relation = [0.0] * 4
    if _NO_STEP not in (first, second) and first != second:
        early, late = sorted((first, second))
        ordered = order.precedes(early, late)
        between = (order.later[early] & order.earlier[late]).bit_count()
        relation = [
            ordered and not between,
            ordered / (1 + between),
            not ordered,
            _interchangeable(script, first, second),
        ]
    return [*map(float, relation), *_standing(script, first), *_standing(script, second)]


def _standing(script: Script, slot: int) -> list[float]:
    if slot == _NO_STEP:
        return [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    earlier, later = script._order.earlier[slot].bit_count(), script._order.later[slot].bit_count()
    has_unordered_peer = earlier + later < len(script) - 1
    progress = earlier / max(earlier + later, 1)
    return [0.0, *map(float, (earlier == 0, later == 0, later == 1, has_unordered_peer)), progress]
