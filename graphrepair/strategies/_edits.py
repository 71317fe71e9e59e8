"""Strategies for edits and patches that apply."""

from __future__ import annotations

from collections.abc import Iterable

from hypothesis import strategies as st

from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.draft import Draft
from graphrepair.edits.kinds import (
    Insert,
    Move,
    Order,
    Remove,
    Reorder,
    Reword,
    Unorder,
    chosen_kinds,
)
from graphrepair.edits.locations import After, Alongside, Before, Between, End, Location, Start
from graphrepair.errors import UsageError
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script
from graphrepair.strategies._pairs import Pairs, backwards, one_from, over_pairs
from graphrepair.strategies._scripts import step_texts


def edits(
    script: ScriptLike,
    kinds: Iterable[str] | None = None,
    *,
    texts: st.SearchStrategy[str] | None = None,
) -> st.SearchStrategy[Edit]:
    """Edits that apply to `script`, naming steps by number. Some of them change nothing.

    The strategy is empty if the script has too few steps for all of `kinds`.
    """
    return _edits(Draft(as_script(script)), chosen_kinds(kinds), texts)


def patches(
    script: ScriptLike,
    kinds: Iterable[str] | None = None,
    *,
    min_size: int = 1,
    max_size: int = 4,
    texts: st.SearchStrategy[str] | None = None,
) -> st.SearchStrategy[Patch]:
    """Patches that apply to `script`. Later edits may name the steps that earlier ones insert."""
    if not 0 <= min_size <= max_size:
        raise UsageError(f"no patch has from {min_size} to {max_size} edits")
    return _patches(as_script(script), chosen_kinds(kinds), min_size, max_size, texts)


@st.composite
def _patches(
    draw: st.DrawFn,
    script: Script,
    kinds: list[str],
    min_size: int,
    max_size: int,
    texts: st.SearchStrategy[str] | None,
) -> Patch:
    draft = Draft(script)
    drawn: list[Edit] = []
    while len(drawn) < max_size:
        following = _edits(draft, kinds, texts)
        if len(drawn) >= min_size and (following.is_empty or not draw(st.integers(0, 2))):
            break
        drawn.append(draw(following))
        drawn[-1]._apply(draft)
    return Patch(drawn)


def _edits(
    draft: Draft, kinds: list[str], texts: st.SearchStrategy[str] | None
) -> st.SearchStrategy[Edit]:
    pairs, new_texts = Pairs(draft), step_texts() if texts is None else texts
    steps = one_from(pairs.numbers)
    by_kind: dict[str, st.SearchStrategy[Edit]] = {
        "insert": st.tuples(new_texts, _places(pairs)).map(lambda parts: Insert(*parts)),
        "remove": steps.map(Remove),
        "reorder": over_pairs(Reorder, pairs.orderable + backwards(pairs.ordered)),
        "order": over_pairs(Order, pairs.orderable),
        "unorder": over_pairs(
            Unorder, pairs.adjacent + backwards(pairs.adjacent) + pairs.unordered
        ),
        "move": steps.flatmap(lambda step: _places(pairs, step).map(lambda at: Move(step, at))),
        "reword": st.tuples(steps, new_texts).map(lambda parts: Reword(*parts)),
    }
    return st.one_of([by_kind[kind] for kind in kinds])


def _places(pairs: Pairs, moving: int | None = None) -> st.SearchStrategy[Location]:
    anchors = one_from([number for number in pairs.numbers if number != moving])
    return st.one_of(
        st.sampled_from([End(), Start()]),
        anchors.map(After),
        anchors.map(Before),
        anchors.map(Alongside),
        over_pairs(Between, [pair for pair in pairs.orderable if moving not in pair]),
    )
