"""Strategies for edits that must be refused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from hypothesis import strategies as st

from graphrepair.edits.base import Edit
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
from graphrepair.edits.locations import After, Alongside, Before, Between, End
from graphrepair.edits.references import Named, StepName
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script
from graphrepair.strategies._pairs import Pairs, backwards, one_from, over_pairs

_NEW_TEXT = "new step"


def invalid_edits(
    script: ScriptLike, kinds: Iterable[str] | None = None
) -> st.SearchStrategy[Edit]:
    """Well-formed edits that `script` must refuse: for its order, or for a name that is no step."""
    script = as_script(script)
    return st.one_of(
        [
            strategy
            for kind in chosen_kinds(kinds)
            for strategy in (conflicting_edits(script, kind), _misnaming_edits(script, kind))
        ]
    )


def conflicting_edits(script: Script, kind: str) -> st.SearchStrategy[Edit]:
    """Edits that name real steps by number, and that the order forbids."""
    pairs = Pairs(Draft(script))
    twice = [(number, number) for number in pairs.numbers]
    cyclic = backwards(pairs.ordered)
    match kind:
        case "insert":
            places = over_pairs(Between, cyclic) | over_pairs(Between, twice)
            return places.map(lambda place: Insert(_NEW_TEXT, place))
        case "reorder":
            return over_pairs(Reorder, twice)
        case "order":
            return over_pairs(Order, cyclic) | over_pairs(Order, twice)
        case "unorder":
            distant = pairs.distant + backwards(pairs.distant)
            return over_pairs(Unorder, distant) | over_pairs(Unorder, twice)
        case "move":
            beside = [Move(n, at(n)) for n in pairs.numbers for at in (After, Before, Alongside)]
            into_cycle = st.tuples(one_from(pairs.numbers), over_pairs(Between, cyclic))
            return into_cycle.map(lambda parts: Move(*parts)) | one_from(beside)
    return st.nothing()


def _misnaming_edits(script: Script, kind: str) -> st.SearchStrategy[Edit]:
    numbers = [step.number for step in script.steps] or [1]
    # Longer than any text or id, so that no reading of it is a step.
    unknown = "no such step" + "!" * max((len(s.text + str(s.id)) for s in script), default=0)
    repeated = [text for text, n in Counter(step.text for step in script).items() if n > 1]
    names: list[StepName] = [max(numbers) + 1, unknown, Named(numbers[0], unknown), *repeated]

    def build(name: StepName, other: int) -> Edit:
        return {
            "insert": Insert(_NEW_TEXT, After(name)),
            "remove": Remove(name),
            "reorder": Reorder(other, name),
            "order": Order(name, other),
            "unorder": Unorder(other, name),
            "move": Move(name, End()),
            "reword": Reword(name, _NEW_TEXT),
        }[kind]

    return st.builds(build, st.sampled_from(names), st.sampled_from(numbers))
