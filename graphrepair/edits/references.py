"""How an edit names a step, and how that name is looked up."""

from __future__ import annotations

import difflib
import heapq
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from graphrepair.errors import EditError, UsageError
from graphrepair.script.parts import Step
from graphrepair.script.text import fold, quote, straight_quotes

_SPELLED_NUMBER = re.compile(r"\s*(?:step\s*)?([0-9]{1,18})\s*", re.IGNORECASE)
_MOST_NAMED = 8
_MOST_COMPARED = 50


@dataclass(frozen=True, slots=True)
class Named:
    """A step named by both number and text, as in `step 5 "stir"`. The two must agree."""

    number: int
    text: str


StepName: TypeAlias = int | str | Named
Resolver: TypeAlias = Callable[[StepName], int]


def check_names(*names: StepName) -> None:
    for name in names:
        if isinstance(name, bool) or not isinstance(name, int | str | Named):
            raise UsageError(f"name a step by its number or its text, not by {name!r}")


def spell(name: StepName) -> str:
    if isinstance(name, Named):
        return f"step {name.number} {quote(name.text)}"
    return quote(name) if isinstance(name, str) else f"step {name}"


def list_steps(steps: list[Step], separator: str = ", ") -> str:
    """Name steps in a message, leaving out the middle of a long list."""
    names = [str(step) for step in steps]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 2 : -1] = [f"({len(names) - _MOST_NAMED + 1} more)"]
    return separator.join(names)


def find_step(name: StepName, steps: Mapping[int, Step]) -> Step:
    """The one step that `name` means among `steps`, which are keyed by number."""
    if isinstance(name, str):
        return _find_by_text(name, steps)
    number = name.number if isinstance(name, Named) else name
    if number not in steps:
        raise EditError(f"there is no step {number}; {_nearest_by_number(number, steps)}")
    step = steps[number]
    if isinstance(name, Named) and not any(test(step) for test in _tests_for(name.text)):
        raise EditError(f"step {number} is {quote(step.text)}, not {quote(name.text)}")
    return step


def _tests_for(text: str) -> list[Callable[[Step], bool]]:
    """The readings of a quoted name, strongest first."""
    folded, spelled = fold(text), _SPELLED_NUMBER.fullmatch(text)
    return [
        lambda step: step.text == text,
        lambda step: fold(step.text) == folded,
        lambda step: str(step.id) == text,
        lambda step: spelled is not None and step.number == int(spelled[1]),
        lambda step: straight_quotes(fold(step.text)) == straight_quotes(folded),
    ]


def _find_by_text(text: str, steps: Mapping[int, Step]) -> Step:
    for test in _tests_for(text):
        matches = [step for step in steps.values() if test(step)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise EditError(
                f"{quote(text)} names several steps: {list_steps(matches)}; name one by number"
            )
    raise EditError(f"there is no step {quote(text)}; {_nearest_by_text(text, steps)}")


def _nearest_by_number(number: int, steps: Mapping[int, Step]) -> str:
    return _suggest([steps[near] for near in sorted(steps, key=lambda n: abs(n - number))[:2]])


def _nearest_by_text(text: str, steps: Mapping[int, Step]) -> str:
    by_text = {fold(step.text)[:200]: step for step in steps.values()}
    wanted = fold(text)[:200]
    words = set(wanted.split())
    # Comparing letters is slow, so a long script is first sifted by words.
    likely = heapq.nlargest(
        _MOST_COMPARED, by_text, key=lambda each: len(words.intersection(each.split()))
    )
    nearest = difflib.get_close_matches(wanted, likely, n=3, cutoff=0)
    return _suggest([by_text[near] for near in nearest])


def _suggest(steps: list[Step]) -> str:
    return f"nearest: {list_steps(steps)}" if steps else "the script has no steps"
