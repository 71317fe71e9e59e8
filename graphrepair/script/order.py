"""A strict partial order over slots 0, 1, 2, ..., held as one bit set a slot."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from operator import lt

from graphrepair.limits import most, past_limit


def lowest(slots: int) -> int:
    return (slots & -slots).bit_length() - 1


def members(slots: int) -> Iterator[int]:
    """The slots in a bit set, ascending."""
    digits = bin(slots)[:1:-1]
    slot = digits.find("1")
    while slot >= 0:
        yield slot
        slot = digits.find("1", slot + 1)


def topological(size: int, edges: Sequence[tuple[int, int]]) -> list[int]:
    """Repeatedly take the lowest ready slot. Slots on or behind a cycle are left out."""
    if all(starmap(lt, edges)):  # Most scripts list their steps in a workable order.
        return list(range(size))
    successors: list[list[int]] = [[] for _ in range(size)]
    waiting = [0] * size
    for source, target in edges:
        successors[source].append(target)
        waiting[target] += 1
    ready = [slot for slot in range(size) if not waiting[slot]]
    sequence = []
    while ready:
        slot = heapq.heappop(ready)
        sequence.append(slot)
        for target in successors[slot]:
            waiting[target] -= 1
            if not waiting[target]:
                heapq.heappush(ready, target)
    return sequence


@dataclass(slots=True)
class Order:
    """`earlier[s]` and `later[s]` hold all that precedes and follows slot s, so both are closed."""

    earlier: list[int]
    later: list[int]

    @classmethod
    def from_edges(cls, size: int, edges: Sequence[tuple[int, int]]) -> Order:
        """The transitive closure of acyclic `edges`."""
        position = {slot: index for index, slot in enumerate(topological(size, edges))}
        forward = sorted(edges, key=lambda edge: position[edge[0]])
        earlier, later = [0] * size, [0] * size
        for source, target in forward:
            earlier[target] |= earlier[source] | 1 << source
        for source, target in reversed(forward):
            later[source] |= later[target] | 1 << target
        return cls(earlier, later)

    def copy(self) -> Order:
        return Order(self.earlier.copy(), self.later.copy())

    def precedes(self, first: int, second: int) -> bool:
        return bool(self.later[first] >> second & 1)

    def up_to(self, slot: int) -> int:
        return self.earlier[slot] | 1 << slot

    def onward(self, slot: int) -> int:
        return self.later[slot] | 1 << slot

    def first_of(self, slots: int) -> Iterator[int]:
        """The members of `slots` that no other member precedes."""
        while slots:
            slot = lowest(slots)
            while ahead := self.earlier[slot] & slots:
                slot = lowest(ahead)
            yield slot
            slots &= ~self.onward(slot)

    def last_of(self, slots: int) -> Iterator[int]:
        """The members of `slots` that no other member follows."""
        while slots:
            slot = slots.bit_length() - 1
            while behind := self.later[slot] & slots:
                slot = behind.bit_length() - 1
            yield slot
            slots &= ~self.up_to(slot)

    def covers(self) -> list[tuple[int, int]]:
        """The pairs with nothing between them: the transitive reduction.

        One edit can square their number, so they are counted as they are found.
        """
        earlier, later, limit = self.earlier, self.later, most("edges")
        covers = []
        for source, rest in enumerate(later):
            while rest:  # `first_of`, unrolled: every edit ends here.
                target = (rest & -rest).bit_length() - 1
                while ahead := earlier[target] & rest:
                    target = (ahead & -ahead).bit_length() - 1
                covers.append((source, target))
                rest ^= rest & later[target] | 1 << target
            if len(covers) > limit:
                raise past_limit("edges", "the result would have")
        return covers

    def path(self, first: int, last: int) -> list[int]:
        """A chain of covers from `first` to `last`, which it must precede."""
        path = [first]
        while path[-1] != last:
            path.append(next(self.first_of(self.later[path[-1]] & self.up_to(last))))
        return path

    def add_slot(self) -> int:
        self.earlier.append(0)
        self.later.append(0)
        return len(self.later) - 1

    def link(self, earlier: int, later: int) -> None:
        """Put all of `earlier` before all of `later`. The caller passes closed sets."""
        if earlier and later:
            for slot in members(earlier):
                self.later[slot] |= later
            for slot in members(later):
                self.earlier[slot] |= earlier

    def unlink(self, first: int, second: int) -> None:
        """Drop one covering pair, which leaves the rest transitive."""
        self.later[first] &= ~(1 << second)
        self.earlier[second] &= ~(1 << first)

    def isolate(self, slot: int) -> None:
        bit = 1 << slot
        for other in members(self.earlier[slot]):
            self.later[other] ^= bit
        for other in members(self.later[slot]):
            self.earlier[other] ^= bit
        self.earlier[slot] = self.later[slot] = 0

    def exchange(self, first: int, second: int) -> None:
        both = 1 << first | 1 << second
        for rows in (self.earlier, self.later):
            rows[first], rows[second] = rows[second], rows[first]
            rows[:] = [row if row & both in (0, both) else row ^ both for row in rows]
