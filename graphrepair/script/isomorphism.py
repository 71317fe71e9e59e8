"""Whether two labelled orders are the same, whichever slots their steps sit in."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from graphrepair.errors import LimitError
from graphrepair.script.order import Order

WORK_BUDGET = 3_000_000  # Nodes and edges visited. A count, not a time, so every run agrees.


class Shape(NamedTuple):
    """An order with a label on each slot that is in use."""

    labels: Mapping[int, Hashable]
    order: Order

    def profile(self) -> Counter[tuple[Hashable, int, int]]:
        """A summary that isomorphic shapes share."""
        earlier, later = self.order.earlier, self.order.later
        return Counter(
            [
                (label, earlier[slot].bit_count(), later[slot].bit_count())
                for slot, label in self.labels.items()
            ]
        )

    def signature(self, slot: int) -> tuple[Hashable, int, int]:
        earlier, later = self.order.earlier[slot], self.order.later[slot]
        return self.labels[slot], earlier.bit_count(), later.bit_count()


def isomorphic(first: Shape, second: Shape) -> bool:
    """Exact; raises `LimitError` when repeated labels make the search pass `WORK_BUDGET`."""
    if first == second:
        return True
    if first.profile().items() != second.profile().items():  # Counter's own `==` is slow.
        return False
    return _Search(first, second).succeeds()


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


class _Search:
    """Colour refinement over both cover graphs at once, pinning one pair at a time on a tie."""

    def __init__(self, first: Shape, second: Shape) -> None:
        self.keys: list[Hashable] = []
        self.successors: list[list[int]] = []
        self.predecessors: list[list[int]] = []
        self._add(first)
        self.split = len(self.keys)
        self._add(second)
        self.round_cost = len(self.keys) + 2 * sum(map(len, self.successors))
        self.work = 0

    def _add(self, shape: Shape) -> None:
        covers = shape.order.covers()
        before: dict[int, list[int]] = defaultdict(list)
        after: dict[int, list[int]] = defaultdict(list)
        for source, target in covers:
            after[source].append(target)
            before[target].append(source)
        # Interchangeable steps become one node, so a wide layer of one text costs no search.
        twins: dict[Hashable, list[int]] = defaultdict(list)
        for slot, label in shape.labels.items():
            # Not keyed by bit sets: those of a long chain share a few dozen hashes.
            twins[label, tuple(before[slot]), tuple(after[slot])].append(slot)
        node_of = {slots[0]: len(self.keys) + index for index, slots in enumerate(twins.values())}
        self.keys += [(shape.signature(slots[0]), len(slots)) for slots in twins.values()]
        self.successors += [[] for _ in twins]
        self.predecessors += [[] for _ in twins]
        for source, target in covers:
            if source in node_of and target in node_of:
                self.successors[node_of[source]].append(node_of[target])
                self.predecessors[node_of[target]].append(node_of[source])

    def succeeds(self) -> bool:
        branches = [iter([_numbered(self.keys)])]
        while branches:
            colours = next(branches[-1], None)
            if colours is None:
                branches.pop()
                continue
            colours = self._refine(colours)
            if sorted(colours[: self.split]) != sorted(colours[self.split :]):
                continue
            if self._pairs_off(colours):
                return True
            branches.append(self._pin_one_pair(colours))
        return False

    def _refine(self, colours: list[int]) -> list[int]:
        self.work += len(colours)
        # Once each node has a single possible partner, the mapping only needs checking.
        while len(set(colours)) < self.split:
            self.work += self.round_cost
            if self.work > WORK_BUDGET:
                raise LimitError(
                    "these scripts repeat too many step texts to be compared within the work "
                    "budget; give the repeated steps distinct texts"
                )
            refined = _numbered(
                (
                    colour,
                    tuple(sorted(colours[other] for other in self.predecessors[node])),
                    tuple(sorted(colours[other] for other in self.successors[node])),
                )
                for node, colour in enumerate(colours)
            )
            if len(set(refined)) == len(set(colours)):
                break
            colours = refined
        return colours

    def _pairs_off(self, colours: list[int]) -> bool:
        """Try the obvious mapping, which pairs nodes of one colour in listing order."""
        left = sorted(range(self.split), key=colours.__getitem__)
        right = sorted(range(self.split, len(colours)), key=colours.__getitem__)
        image = dict(zip(left, right, strict=True))
        return all(
            {image[other] for other in self.successors[node]} == set(self.successors[image[node]])
            for node in left
        )

    def _pin_one_pair(self, colours: list[int]) -> Iterator[list[int]]:
        sizes = Counter(colours[: self.split])
        tied = [node for node in range(self.split) if sizes[colours[node]] > 1]
        if not tied:
            return
        node = min(tied, key=lambda node: sizes[colours[node]])
        for partner in range(self.split, len(colours)):
            if colours[partner] == colours[node]:
                pinned = colours.copy()
                pinned[node] = pinned[partner] = len(colours)
                yield pinned
