"""A patch between any two scripts: align their steps, then mend the order greedily."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from graphrepair.edits import kinds
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.diffing.alignment import align
from graphrepair.edits.diffing.trials import WORK_BUDGET, places, trial_cost, tried
from graphrepair.edits.draft import Draft
from graphrepair.edits.locations import Between, End, Location, Start
from graphrepair.script.order import Order, members
from graphrepair.script.script import Script


def plan(source: Script, target: Script) -> Patch:
    return _Planner(source, target).patch()


class _Trial(NamedTuple):
    wrong_pairs: int
    edit: Edit


class _Planner:
    def __init__(self, source: Script, target: Script) -> None:
        self.draft = Draft(source)
        self.edits: list[Edit] = []
        self.work = 0
        slot_of = align(source, target)
        self.texts = {ours: target._sequence[theirs].text for theirs, ours in slot_of.items()}
        # New steps are inserted in this order, so their slots are known in advance.
        missing = [slot for slot in range(len(target)) if slot not in slot_of]
        slot_of |= {theirs: len(source) + index for index, theirs in enumerate(missing)}
        self.pending = deque((slot_of[slot], target._sequence[slot].text) for slot in missing)
        self.goal = Order.from_edges(
            len(source) + len(missing),
            [(slot_of[first], slot_of[last]) for first, last in target._order.covers()],
        )
        self.goal_sequence = [slot_of[slot] for slot in range(len(target))]

    def patch(self) -> Patch:
        for slot, step in enumerate(self.draft.script._sequence):
            if slot not in self.texts:
                self._do(kinds.Remove(step.number))
            elif step.text != self.texts[slot]:
                self._do(kinds.Reword(step.number, self.texts[slot]))
        while (wrong := self._wrong_pairs(self.draft)) or self.pending:
            affordable = self.work <= WORK_BUDGET
            if self.pending:
                slot, text = self.pending[0]
                insert = self._best((kinds.Insert(text, at) for at in self._places(slot)), wrong)
                if insert.wrong_pairs <= wrong or not wrong or not affordable:
                    self._do(insert.edit)
                    self.pending.popleft()
                    continue
            if affordable:
                self._do(self._best(self._mendings(), 0).edit)
            else:
                self._rebuild()
        return Patch(self.edits)

    def _do(self, edit: Edit) -> None:
        edit._apply(self.draft)
        self.edits.append(edit)

    def _wrong_pairs(self, draft: Draft) -> int:
        return sum(
            ((draft.order.later[slot] ^ self.goal.later[slot]) & draft.live).bit_count()
            for slot in members(draft.live)
        )

    def _best(self, edits: Iterable[Edit], good_enough: int) -> _Trial:
        trials = []
        for edit in edits:
            self.work += trial_cost(self.draft)
            if result := tried(self.draft, edit):
                trials.append(_Trial(self._wrong_pairs(result), edit))
                if trials[-1].wrong_pairs <= good_enough or self.work > WORK_BUDGET:
                    break
        return min(trials, key=lambda trial: trial.wrong_pairs)

    def _places(self, slot: int) -> Iterator[Location]:
        for location, anchors in places(self.goal, slot, self.draft.live & ~(1 << slot)):
            yield location(*(self.draft.numbers[anchor] for anchor in anchors))

    def _mendings(self) -> Iterator[Edit]:
        """Edits to try. One always helps: a wrong cover can go, or else a missing one be added."""
        order, live, numbers = self.draft.order, self.draft.live, self.draft.numbers
        has = set(order.covers())
        wants = {
            (slot, last)
            for slot in members(live)
            for last in self.goal.first_of(self.goal.later[slot] & live)
        }
        suspects = sorted({slot for pair in has ^ wants for slot in pair})
        for first, last in sorted(has - wants):
            yield kinds.Unorder(numbers[first], numbers[last])
        for first, last in sorted(wants - has):
            yield kinds.Order(numbers[first], numbers[last])
        for first, last in combinations(suspects, 2):
            yield kinds.Reorder(numbers[first], numbers[last])
        for slot in suspects:
            yield from (kinds.Move(numbers[slot], place) for place in self._places(slot))

    def _rebuild(self) -> None:
        """Lay every step anew, in one edit a step or cover, between two temporary end steps."""
        numbers, start, end = self.draft.numbers, self.draft.next_number, self.draft.next_number + 1
        self._do(kinds.Insert("(start)", Start()))
        self._do(kinds.Insert("(end)", End()))
        for slot in self.goal_sequence:
            previous = [numbers[other] for other in self.goal.last_of(self.goal.earlier[slot])]
            first, *others = previous or [start]
            self._do(kinds.Move(numbers[slot], Between(first, end)))
            for other in others:
                self._do(kinds.Order(other, numbers[slot]))
        self._do(kinds.Remove(start))
        self._do(kinds.Remove(end))
