"""The working copy of a script that a patch changes, one edit at a time."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from graphrepair.edits.references import StepName, find_step, list_steps
from graphrepair.limits import enforce
from graphrepair.script.isomorphism import Shape
from graphrepair.script.numbering import Numbering, fresh_id, id_for_number
from graphrepair.script.order import members, topological
from graphrepair.script.parts import NO_ATTRIBUTES, Attributes, Edge, Step
from graphrepair.script.script import Script


class Gap(NamedTuple):
    """A place for a step: the slots before it, the slots after it, and its index in the ranking."""

    earlier: int
    later: int
    rank: int


class Draft:
    """Steps keep their numbers and slots until `finish`, and neither is ever reused."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.order = script._order.copy()
        self.steps = script._by_number.copy()
        self.slots = script._slots_by_number.copy()
        self.numbers = list(self.slots)
        self.ranking = list(self.steps)  # Breaks ties when the result is numbered afresh.
        self.live = (1 << len(script.steps)) - 1
        self.next_number = max(self.steps, default=0) + 1
        self.inserted: tuple[Step, ...] = ()

    def copy(self) -> Draft:
        twin = copy.copy(self)
        twin.order, twin.steps, twin.slots = self.order.copy(), dict(self.steps), dict(self.slots)
        twin.numbers, twin.ranking = list(self.numbers), list(self.ranking)
        return twin

    def number(self, name: StepName) -> int:
        if type(name) is int and name in self.steps:
            return name
        return find_step(name, self.steps).number

    def slot(self, name: StepName) -> int:
        return self.slots[self.number(name)]

    def step_at(self, slot: int) -> Step:
        return self.steps[self.numbers[slot]]

    def rank(self, slot: int) -> int:
        return self.ranking.index(self.numbers[slot])

    def describe_steps(self, slots: int) -> str:
        return list_steps([self.step_at(slot) for slot in members(slots)])

    def describe_path(self, first: int, last: int) -> str:
        return list_steps([self.step_at(slot) for slot in self.order.path(first, last)], " -> ")

    def create(self, text: str, attrs: Attributes) -> int:
        """A slot for a new step, which `place` then puts in the order."""
        enforce("steps", len(self.steps) + 1, "the result would have")
        enforce("text_length", len(text), "the new text has")
        number, known = self.next_number, self.script.steps + self.inserted
        if self.script._numbering is Numbering.IDS:
            step_id = id_for_number(number, known)
        else:
            step_id = fresh_id(text, known, {str(step.id) for step in known})
        self.steps[number] = Step(step_id, text, number, attrs)
        self.inserted += (self.steps[number],)
        self.next_number += 1
        self.numbers.append(number)
        self.slots[number] = self.order.add_slot()
        return self.slots[number]

    def reword(self, number: int, text: str) -> None:
        enforce("text_length", len(text), "the new text has")
        self.steps[number] = replace(self.steps[number], text=text)

    def place(self, slot: int, gap: Gap) -> None:
        self.order.link(gap.earlier, gap.later | 1 << slot)
        self.order.link(1 << slot, gap.later)
        self.ranking.insert(gap.rank, self.numbers[slot])
        self.live |= 1 << slot

    def lift(self, slot: int) -> None:
        """Take a step out of the order. All other pairs keep theirs."""
        self.order.isolate(slot)
        self.ranking.remove(self.numbers[slot])
        self.live ^= 1 << slot

    def shape(self, label: Callable[[Step], Hashable]) -> Shape:
        labels = {self.slots[number]: label(step) for number, step in self.steps.items()}
        return Shape(labels, self.order)

    def finish(self) -> Script:
        covers = self.order.covers()
        return self.script._with(self._numbered_steps(covers), self._edges(covers))

    def _numbered_steps(self, covers: list[tuple[int, int]]) -> tuple[Step, ...]:
        if self.script._numbering is Numbering.IDS:
            return tuple(self.steps.values())
        rank = {self.slots[number]: index for index, number in enumerate(self.ranking)}
        sequence = topological(len(rank), [(rank[first], rank[last]) for first, last in covers])
        steps = (self.steps[self.ranking[index]] for index in sequence)
        return tuple(
            step if step.number == number else Step(step.id, step.text, number, step.attrs)
            for number, step in enumerate(steps, 1)
        )

    def _edges(self, covers: list[tuple[int, int]]) -> dict[Edge, Attributes]:
        """The covers, and the edges that were redundant already while they are still implied."""
        script, wanted = self.script, dict.fromkeys(covers)
        if script._redundant_links:
            wanted |= {link: None for link in script._redundant_links if self.order.precedes(*link)}
            enforce("edges", len(wanted), "the result would have")
        edges = {
            edge: attrs
            for link, (edge, attrs) in zip(script._links, script.edges.items(), strict=True)
            if link in wanted
        }
        for first, last in covers:
            if (first, last) not in script._links:
                edges[self.step_at(first).id, self.step_at(last).id] = NO_ATTRIBUTES
        return edges
