"""A script's pairs of steps, sorted by how the order relates them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import TypeVar

from hypothesis import strategies as st

from graphrepair.edits.draft import Draft

T = TypeVar("T")
Pair = tuple[int, int]


class Pairs:
    """Every list holds step numbers; in `adjacent` and `distant` the earlier step is first."""

    def __init__(self, draft: Draft) -> None:
        self.numbers = sorted(draft.steps)
        self.adjacent: list[Pair] = []
        self.distant: list[Pair] = []
        self.unordered: list[Pair] = []
        order = draft.order
        for pair in permutations(self.numbers, 2):
            first, second = (draft.slots[number] for number in pair)
            if order.later[first] & order.earlier[second]:
                self.distant.append(pair)
            elif order.precedes(first, second):
                self.adjacent.append(pair)
            elif not order.precedes(second, first):
                self.unordered.append(pair)
        self.ordered = self.adjacent + self.distant
        self.orderable = self.unordered + self.ordered


def backwards(pairs: Sequence[Pair]) -> list[Pair]:
    return [(second, first) for first, second in pairs]


def one_from(options: Sequence[T]) -> st.SearchStrategy[T]:
    return st.sampled_from(options) if options else st.nothing()


def over_pairs(build: Callable[[int, int], T], pairs: Sequence[Pair]) -> st.SearchStrategy[T]:
    return one_from(pairs).map(lambda pair: build(*pair))
