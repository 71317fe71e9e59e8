"""A strategy for pairs of edits that differ and mean the same."""

from __future__ import annotations

from collections.abc import Iterator

from hypothesis import strategies as st

from graphrepair.edits.base import Edit
from graphrepair.edits.draft import Draft
from graphrepair.edits.kinds import Insert, Move, Remove, Reorder, Unorder
from graphrepair.edits.locations import After, Before, Between, End, Location, Start
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.text import fold
from graphrepair.strategies._pairs import Pair, Pairs, one_from, over_pairs
from graphrepair.strategies._scripts import step_texts


def equivalent_edits(script: ScriptLike) -> st.SearchStrategy[tuple[Edit, Edit]]:
    """Pairs of edits that are structurally, but not exactly, equivalent on `script`.

    They are built from rules about the order, not found by asking `equivalent`.
    """
    draft = Draft(as_script(script))
    pairs = Pairs(draft)
    links = [pair for pair in pairs.adjacent if _only_link(draft, pair)]
    texts = {number: fold(step.text) for number, step in draft.steps.items()}
    repeats = [(a, b) for a, b in links if texts[a] == texts[b]]
    same_places = one_from(list(_same_places(draft, links)))
    return st.one_of(
        st.tuples(step_texts(), same_places).map(lambda p: _inserts(p[0], p[0], *p[1])),
        over_pairs(lambda a, b: (Move(a, After(b)), Reorder(a, b)), links),
        over_pairs(lambda a, b: (Remove(a), Remove(b)), repeats),
        over_pairs(lambda a, b: (Reorder(a, b), Reorder(b, a)), pairs.orderable),
        over_pairs(lambda a, b: (Unorder(a, b), Unorder(b, a)), pairs.adjacent),
        step_texts().map(lambda text: _inserts(text, f" {text}", End(), End())),
    )


def _inserts(text: str, other_text: str, place: Location, other: Location) -> tuple[Edit, Edit]:
    return Insert(text, place), Insert(other_text, other)


def _only_link(draft: Draft, pair: Pair) -> bool:
    """The first step does not fork, and the second does not join."""
    first, second = (draft.slots[number] for number in pair)
    order = draft.order
    return order.later[first] == order.onward(second) and order.earlier[second] == order.up_to(
        first
    )


def _same_places(draft: Draft, links: list[Pair]) -> Iterator[tuple[Location, Location]]:
    for first, second in links:
        yield After(first), Before(second)
        yield After(first), Between(first, second)
    for number, slot in draft.slots.items():
        if draft.order.onward(slot) == draft.live:
            yield Start(), Before(number)
        if draft.order.up_to(slot) == draft.live:
            yield End(), After(number)
    if not draft.live:
        yield Start(), End()
