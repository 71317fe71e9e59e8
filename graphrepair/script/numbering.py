"""Step numbers, and ids for new steps."""

from __future__ import annotations

import enum
import re
import string
from collections.abc import Collection, Container, Sequence
from itertools import chain, count
from numbers import Integral

from graphrepair.script.order import topological
from graphrepair.script.parts import Edge, Step, StepId

_NUMBER_ID = re.compile(r"(step)?([0-9]{1,18})")
_COUNTED_ID = re.compile(r"(\D*)([0-9]{1,18})")


class Numbering(enum.Enum):
    """Where a script's numbers come from."""

    IDS = enum.auto()  # The ids are the numbers, so they stay with their steps through edits.
    POSITIONS = enum.auto()  # A list's numbers or positions; an edit's result is numbered afresh.


def made_up_id(position: int) -> str:
    """The id of a step whose source has none. No integer, which would pin the step's number."""
    return f"s{position}"


def numbers_in_ids(ids: Collection[StepId]) -> dict[StepId, int] | None:
    """The numbers that ids spell when they are all non-negative integers, or all `stepN`."""
    numbers, prefixes = {}, set()
    for step_id in ids:
        match = _NUMBER_ID.fullmatch(str(step_id))
        if match is None:
            return None
        prefixes.add(match[1])
        numbers[step_id] = int(match[2])
    return numbers if len(prefixes) == 1 and len(set(numbers.values())) == len(ids) else None


def implied_numbers(ids: Sequence[StepId], edges: Collection[Edge]) -> dict[StepId, int]:
    """The numbers of steps that are listed as `ids` with no numbers of their own."""
    return numbers_in_ids(ids) or positions(ids, edges)


def positions(ids: Sequence[StepId], edges: Collection[Edge]) -> dict[StepId, int]:
    """Each step's place from 1 in a workable order, which follows `ids` at ties."""
    slot = {step_id: index for index, step_id in enumerate(ids)}
    sequence = topological(len(ids), [(slot[source], slot[target]) for source, target in edges])
    return {ids[index]: number for number, index in enumerate(sequence, 1)}


def id_for_number(number: int, steps: Sequence[Step]) -> StepId:
    """The id that spells `number` the way `steps` spell theirs."""
    if not steps or isinstance(steps[0].id, Integral):
        return number
    return f"step{number}" if str(steps[0].id).startswith("step") else str(number)


def fresh_id(text: str, steps: Sequence[Step], taken: Container[str]) -> StepId:
    """An id like those of `steps` whose spelling is not in `taken`."""
    ids = [step.id for step in steps]
    counted = [_COUNTED_ID.fullmatch(str(step_id)) for step_id in ids]
    prefixes = {match[1] if match else None for match in counted}
    fallback = map(made_up_id, count(len(steps) + 1))
    options: chain[StepId]
    if ids and all(isinstance(step_id, int) for step_id in ids):
        options = chain(count(max(int(str(step_id)) for step_id in ids) + 1))
    elif len(prefixes) == 1 and (prefix := prefixes.pop()) is not None:
        highest = max(int(match[2]) for match in counted if match)
        options = chain(f"{prefix}{number}" for number in count(highest + 1))
    elif 2 * sum(step.id == step.text for step in steps) > len(steps):
        options = chain([text], (f"{text} ({copy})" for copy in count(2)))
    elif ids and all(step_id in tuple(string.ascii_lowercase) for step_id in ids):
        options = chain(string.ascii_lowercase, fallback)
    elif ids and all(step_id in tuple(string.ascii_uppercase) for step_id in ids):
        options = chain(string.ascii_uppercase, fallback)
    else:
        options = chain(fallback)
    return next(option for option in options if str(option) not in taken)
