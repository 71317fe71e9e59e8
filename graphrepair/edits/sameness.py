"""The tests behind each level of equivalence, on edits that have been applied."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from math import factorial, prod

from graphrepair.edits.apply import Outcome
from graphrepair.edits.kinds import Reword
from graphrepair.edits.matching import TextPair
from graphrepair.errors import LimitError
from graphrepair.script.isomorphism import Shape, isomorphic
from graphrepair.script.parts import Step
from graphrepair.script.text import fold

_MOST_PAIRINGS = 5040


def folded_text(step: Step) -> str:
    return fold(step.text)


def same_structure(first: Outcome, second: Outcome) -> bool:
    return isomorphic(first.draft.shape(folded_text), second.draft.shape(folded_text))


def _new_steps(outcome: Outcome) -> set[int]:
    """The numbers of the steps whose text the patch wrote."""
    draft = outcome.draft
    reworded = {edit.step for edit in outcome.patch if isinstance(edit, Reword)}
    written = reworded | {step.number for step in draft.inserted}
    return {number for number in draft.steps if number in written}


def place_shape(outcome: Outcome) -> Shape:
    """The result with all new text replaced by one placeholder, None."""
    new = _new_steps(outcome)
    return outcome.draft.shape(lambda step: None if step.number in new else fold(step.text))


def same_place(first: Outcome, second: Outcome) -> bool:
    # New text that repeats a neighbour's can give one script from two places; that is no miss.
    return isomorphic(place_shape(first), place_shape(second)) or same_structure(first, second)


def text_pairings(first: Outcome, second: Outcome) -> Iterator[list[TextPair]]:
    """Each set of new texts that would make the two results equal, if they were paraphrases."""
    ours, theirs = place_shape(first), place_shape(second)
    if not isomorphic(ours, theirs):
        return
    our_groups, their_groups = _new_slots_by_standing(ours), _new_slots_by_standing(theirs)
    if prod(factorial(len(group)) for group in our_groups) > _MOST_PAIRINGS:
        raise LimitError("these patches add too many interchangeable steps to compare by meaning")
    our_slots = [slot for group in our_groups for slot in group]
    for arrangement in product(*map(permutations, their_groups)):
        their_slots = [slot for group in arrangement for slot in group]
        if isomorphic(_tagged(ours, our_slots), _tagged(theirs, their_slots)):
            yield [
                (first.draft.step_at(one).text, second.draft.step_at(other).text)
                for one, other in zip(our_slots, their_slots, strict=True)
            ]


def _new_slots_by_standing(shape: Shape) -> list[list[int]]:
    groups: dict[tuple[int, int], list[int]] = {}
    for slot, label in shape.labels.items():
        if label is None:
            groups.setdefault(shape.signature(slot)[1:], []).append(slot)
    return [groups[standing] for standing in sorted(groups)]


def _tagged(shape: Shape, slots: list[int]) -> Shape:
    return Shape({**shape.labels, **{slot: tag for tag, slot in enumerate(slots)}}, shape.order)
