"""Which step of one script is which step of another."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher

from graphrepair.script.order import members
from graphrepair.script.script import Script


def align(source: Script, target: Script) -> dict[int, int]:
    """Slots of `target` to slots of `source`: equal texts, then steps that stand in one place."""
    ours, theirs = ([step.text for step in script._sequence] for script in (source, target))
    blocks = SequenceMatcher(None, ours, theirs).get_matching_blocks()
    partner = {b + offset: a + offset for a, b, size in blocks for offset in range(size)}
    _pair_the_rest(partner, len(ours), len(theirs), ours.__getitem__, theirs.__getitem__)

    paired = dict(partner)
    paired_slots = set(paired.values())

    def our_place(slot: int) -> Hashable:
        rows = source._order.earlier[slot], source._order.later[slot]
        return tuple(sum(1 << s for s in members(row) if s in paired_slots) for row in rows)

    def their_place(slot: int) -> Hashable:
        rows = target._order.earlier[slot], target._order.later[slot]
        return tuple(sum(1 << paired[s] for s in members(row) if s in paired) for row in rows)

    _pair_the_rest(partner, len(ours), len(theirs), our_place, their_place)
    return partner


def _pair_the_rest(
    partner: dict[int, int],
    our_count: int,
    their_count: int,
    our_key: Callable[[int], Hashable],
    their_key: Callable[[int], Hashable],
) -> None:
    spare: dict[Hashable, deque[int]] = defaultdict(deque)
    for slot in sorted(set(range(our_count)) - set(partner.values())):
        spare[our_key(slot)].append(slot)
    for slot in range(their_count):
        if slot not in partner and (matches := spare.get(their_key(slot))):
            partner[slot] = matches.popleft()
