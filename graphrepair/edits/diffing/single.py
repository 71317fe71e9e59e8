"""The search for one edit that turns a script into another.

It works from texts, and so tries every step that carries a repeated one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from graphrepair.edits.base import Edit
from graphrepair.edits.diffing.trials import WORK_BUDGET, places, trial_cost, tried
from graphrepair.edits.draft import Draft
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import Location
from graphrepair.script.isomorphism import isomorphic
from graphrepair.script.script import Script


def single_edit(source: Script, target: Script) -> Edit | None:
    draft, work = Draft(source), 0
    for edit in _Guesses(source, target):
        result = tried(draft, edit)
        if result and isomorphic(result.shape(lambda step: step.text), target._shape):
            return edit
        work += trial_cost(draft)
        if work > WORK_BUDGET:
            break
    return None


def _covers_by_text(script: Script) -> Counter[tuple[str, str]]:
    steps = script._sequence
    return Counter((steps[first].text, steps[last].text) for first, last in script._order.covers())


class _Guesses:
    """Every edit that could do, the plainest kinds first."""

    def __init__(self, source: Script, target: Script) -> None:
        self.source, self.target = source, target
        self.numbers: dict[str, list[int]] = defaultdict(list)
        for step in source.steps:
            self.numbers[step.text].append(step.number)

    def __iter__(self) -> Iterator[Edit]:
        had, wanted = (Counter(step.text for step in each) for each in (self.source, self.target))
        match list((had - wanted).elements()), list((wanted - had).elements()):
            case [old], []:
                yield from map(Remove, self.numbers[old])
            case [old], [new]:
                yield from (Reword(number, new) for number in self.numbers[old])
            case [], [new]:
                yield from (Insert(new, place) for place in self._places_of(new))
            case [], []:
                yield from self._rearrangements()

    def _rearrangements(self) -> Iterator[Edit]:
        had, wanted = _covers_by_text(self.source), _covers_by_text(self.target)
        gained, lost = wanted - had, had - wanted
        # A step that an edit shifts has new neighbours, unless a repeated text hides that.
        shifted = {text for pair in gained + lost for text in pair}
        repeats = any(len(numbers) > 1 for numbers in self.numbers.values())
        suspects = [step for step in self.source.steps if step.text in shifted]
        others = [step for step in self.source.steps if repeats and step.text not in shifted]
        for first, last in wanted if repeats else gained:
            yield from (Order(*pair) for pair in product(self.numbers[first], self.numbers[last]))
        steps = self.source._sequence
        for earlier, later in self.source._order.covers():
            if repeats or (steps[earlier].text, steps[later].text) in lost:
                yield Unorder(steps[earlier].number, steps[later].number)
        for one, other in combinations(suspects + others, 2):
            yield Reorder(*sorted((one.number, other.number)))
        for step in suspects + others:
            yield from (Move(step.number, place) for place in self._places_of(step.text))

    def _places_of(self, text: str) -> Iterator[Location]:
        steps, everything = self.target._sequence, (1 << len(self.target)) - 1
        guesses = dict.fromkeys(
            (location, tuple(steps[anchor].text for anchor in anchors))
            for slot, step in enumerate(steps)
            if step.text == text
            for location, anchors in places(self.target._order, slot, everything ^ 1 << slot)
        )
        for location, texts in guesses:
            for numbers in product(*(self.numbers[anchor] for anchor in texts)):
                yield location(*numbers)
