"""Whether different feedback about one fault leads to the same prediction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import combinations

from graphrepair.edits.apply import Outcome
from graphrepair.edits.sameness import same_place, same_structure
from graphrepair.errors import LimitError, UsageError
from graphrepair.scoring.case import Case

_LEVELS: dict[str, Callable[[Outcome, Outcome], bool]] = {
    "exact": lambda one, other: one.patch == other.patch,
    "structural": same_structure,
    "place": same_place,
}


def agreement(cases: Sequence[Case]) -> dict[str, float] | None:
    """Over pairs of feedback texts with one script and one set of references; None if no pair."""
    faults: dict[Hashable, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        if case.references:
            script = case.record.script
            fault = (
                script.steps,
                frozenset(script.edges),
                frozenset(r.patch for r in case.references),
            )
            with suppress(UsageError):
                faults[fault].setdefault(case.record.feedback(), case)
    groups = [list(group.values()) for group in faults.values() if len(group) > 1]
    pairs = [pair for group in groups for pair in combinations(group, 2)]
    if not pairs:
        return None
    shares = {
        level: sum(_agree(test, *pair) for pair in pairs) / len(pairs)
        for level, test in _LEVELS.items()
    }
    return {"faults": len(groups), "pairs": len(pairs), **shares}


def _agree(test: Callable[[Outcome, Outcome], bool], one: Case, other: Case) -> bool:
    with suppress(LimitError):
        return bool(one.predicted and other.predicted and test(one.predicted, other.predicted))
    return False
