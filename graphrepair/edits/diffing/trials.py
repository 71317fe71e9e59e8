"""What both searches share: guessing locations, and trying an edit."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from graphrepair.edits.base import Edit
from graphrepair.edits.draft import Draft
from graphrepair.edits.locations import After, Alongside, Before, Between, End, Location, Start
from graphrepair.errors import EditError
from graphrepair.script.order import Order, members

WORK_BUDGET = 2_000_000  # Steps visited. A count, not a time, so every run agrees.
_TRIAL_OVERHEAD = 20
_MOST_NEIGHBOURS = 3


def trial_cost(draft: Draft) -> int:
    return len(draft.steps) + _TRIAL_OVERHEAD


def tried(draft: Draft, edit: Edit) -> Draft | None:
    """A copy of `draft` with `edit` applied, or None if it is refused."""
    result = draft.copy()
    try:
        edit._apply(result)
    except EditError:
        return None
    return result


def places(order: Order, slot: int, among: int) -> Iterator[tuple[type[Location], tuple[int, ...]]]:
    """Locations, with their anchor slots, that may put `slot` where `order` has it.

    If any location over the slots `among` does, it is one of these.
    """
    earlier, later = order.earlier[slot] & among, order.later[slot] & among
    previous = list(islice(order.last_of(earlier), _MOST_NEIGHBOURS))
    following = list(islice(order.first_of(later), _MOST_NEIGHBOURS))
    peers = among & ~(earlier | later | 1 << slot)
    twins = (
        peer
        for peer in members(peers)
        if order.earlier[peer] & among == earlier and order.later[peer] & among == later
    )
    yield from ((After, (anchor,)) for anchor in previous)
    yield from ((Before, (anchor,)) for anchor in following)
    yield from ((Alongside, (twin,)) for twin in islice(twins, _MOST_NEIGHBOURS))
    yield from ((Between, pair) for pair in product(previous, following))
    if not earlier:
        yield Start, ()
    if not later:
        yield End, ()
