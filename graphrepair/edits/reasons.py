"""Saying how the results of two edits differ."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from graphrepair.edits.draft import Draft
from graphrepair.edits.sameness import folded_text
from graphrepair.script.text import quote

Texts = Mapping[int, Hashable]  # Folded, by slot.


def difference(first: Draft, second: Draft) -> str:
    ours, theirs = first.shape(folded_text).labels, second.shape(folded_text).labels
    sides = [("first", first, second, ours, theirs), ("second", second, first, theirs, ours)]
    if Counter(ours.values()).items() != Counter(theirs.values()).items():
        return "; ".join(
            f"only the {name} {extra}"
            for name, one, _, own, others in sides
            if (extra := _extra(one, own, others))
        )
    for name, one, other, own, others in sides:
        partner = _partners(own, others)
        for earlier, later in one.order.covers():
            if not other.order.precedes(partner[earlier], partner[later]):
                return f"only the {name} puts {_name(one, earlier)} before {_name(one, later)}"
    raise AssertionError("results with the same steps and covers are isomorphic")


def _extra(draft: Draft, ours: Texts, theirs: Texts) -> str | None:
    have, had = Counter(ours.values()), Counter(theirs.values())
    for slot, text in ours.items():
        if have[text] > had[text]:
            return f"gives {'another' if had[text] else 'a'} step {quote(draft.step_at(slot).text)}"
    return None


def _partners(ours: Texts, theirs: Texts) -> dict[int, int]:
    """Pair the slots of two results with equal texts, each step with itself where it can be."""
    partner = {slot: slot for slot, text in ours.items() if theirs.get(slot) == text}
    spare: dict[Hashable, list[int]] = defaultdict(list)
    for slot, text in theirs.items():
        if slot not in partner:
            spare[text].append(slot)
    return partner | {slot: spare[ours[slot]].pop(0) for slot in ours if slot not in partner}


def _name(draft: Draft, slot: int) -> str:
    step = draft.step_at(slot)
    return str(step) if slot < len(draft.script) else quote(step.text)
