"""The edits that the built-in corrector chooses among. Every one of them applies."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert, Order, Remove, Reorder, Unorder
from graphrepair.edits.locations import After, Before
from graphrepair.errors import LimitError
from graphrepair.script.script import Script

# The order of kinds and the features below are part of the model folder's format.
RANKED_KINDS = ("insert", "remove", "reorder", "order", "unorder")
FEATURE_COUNT = 16
MOST_STEPS = 200
UNWRITTEN = "(new step)"
_NO_STEP = -1


class Candidate(NamedTuple):
    """An edit, and the slots of the two steps that it is about.

    For an insert these are its neighbours. For `order` and `reorder`, `first` is the step that
    ends up earlier, so that what the model learns about one kind serves the other.
    """

    edit: Edit
    first: int
    second: int


def candidates(script: Script) -> list[Candidate]:
    if len(script) > MOST_STEPS:
        raise LimitError(
            f"the built-in corrector scores every pair of steps, and takes at most {MOST_STEPS} "
            f"steps; this script has {len(script)}"
        )
    return [*_step_candidates(script), *_pair_candidates(script)]


def _step_candidates(script: Script) -> Iterator[Candidate]:
    order = script._order
    for slot, step in enumerate(script._sequence):
        previous = next(order.last_of(order.earlier[slot]), _NO_STEP)
        following = next(order.first_of(order.later[slot]), _NO_STEP)
        yield Candidate(Remove(step.number), slot, slot)
        yield Candidate(Insert(UNWRITTEN, After(step.number)), slot, following)
        same_as_after_previous = (
            previous != _NO_STEP
            and order.up_to(previous) == order.earlier[slot]
            and order.later[previous] == order.onward(slot)
        )
        if not same_as_after_previous:
            yield Candidate(Insert(UNWRITTEN, Before(step.number)), previous, slot)


def _pair_candidates(script: Script) -> Iterator[Candidate]:
    order = script._order
    # Slots are in a workable order, so `late` never precedes `early`.
    for (early, one), (late, other) in combinations(enumerate(script._sequence), 2):
        if one.text != other.text and not _interchangeable(script, early, late):
            yield Candidate(Reorder(*sorted((one.number, other.number))), late, early)
        if not order.precedes(early, late):
            yield Candidate(Order(one.number, other.number), early, late)
            yield Candidate(Order(other.number, one.number), late, early)
        elif not order.later[early] & order.earlier[late]:
            yield Candidate(Unorder(one.number, other.number), early, late)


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
