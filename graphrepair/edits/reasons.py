"""Saying how the results of two edits differ."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable

from graphrepair.edits.draft import Draft
from graphrepair.edits.sameness import folded_text
from graphrepair.script.text import fold, quote


def difference(first: Draft, second: Draft) -> str:
    sides = [("first", first, second), ("second", second, first)]
    extras = [
        f"only the {name} {extra}" for name, one, other in sides if (extra := _extra(one, other))
    ]
    if extras:
        return "; ".join(extras)
    for name, one, other in sides:
        partner = _partners(one, other)
        for earlier, later in one.order.covers():
            if not other.order.precedes(partner[earlier], partner[later]):
                return f"only the {name} puts {_name(one, earlier)} before {_name(one, later)}"
    raise AssertionError("results with the same steps and covers are isomorphic")


def _extra(one: Draft, other: Draft) -> str | None:
    theirs = Counter(map(folded_text, other.steps.values()))
    surplus = Counter(map(folded_text, one.steps.values())) - theirs
    for step in one.steps.values():
        if fold(step.text) in surplus:
            return f"gives {'another' if theirs[fold(step.text)] else 'a'} step {quote(step.text)}"
    return None


def _partners(one: Draft, other: Draft) -> dict[int, int]:
    """Pair the slots of two results with equal texts, each step with itself where it can be."""
    ours, theirs = one.shape(folded_text).labels, other.shape(folded_text).labels
    partner = {slot: slot for slot, text in ours.items() if theirs.get(slot) == text}
    spare: dict[Hashable, list[int]] = defaultdict(list)
    for slot, text in theirs.items():
        if slot not in partner:
            spare[text].append(slot)
    return partner | {slot: spare[ours[slot]].pop(0) for slot in ours if slot not in partner}


def _name(draft: Draft, slot: int) -> str:
    step = draft.step_at(slot)
    return str(step) if slot < len(draft.script) else quote(step.text)
