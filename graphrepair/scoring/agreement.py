"""Whether different feedback about one fault leads to the same prediction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import combinations
from math import comb

from graphrepair.batching.scratch import scratch_database
from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.base import Patch
from graphrepair.edits.sameness import same_place, same_structure
from graphrepair.errors import LimitError
from graphrepair.formats.records import Record
from graphrepair.scoring.marks import Mark
from graphrepair.script.script import Script

_LEVELS: dict[str, Callable[[Outcome, Outcome], bool]] = {
    "exact": lambda one, other: one.patch == other.patch,
    "structural": same_structure,
    "place": same_place,
}
_SCHEMA = "CREATE TABLE said (fault, feedback, predicted, PRIMARY KEY (fault, feedback))"
_DROP_LONE = (
    "DELETE FROM said WHERE fault IN (SELECT fault FROM said GROUP BY 1 HAVING count(*) = 1)"
)
_PREDICTIONS = "SELECT predicted, count(*) FROM said WHERE fault = ? GROUP BY predicted"


def agreement(records: Iterable[Record], marks: Iterable[Mark]) -> dict[str, float] | None:
    """Over pairs of feedback texts with one script and one set of references; None if no pair."""
    faults = pairs = 0
    agreeing: Counter[str] = Counter()
    with scratch_database(_SCHEMA) as database:
        said = ((mark.fault, mark.feedback, mark.predicted) for mark in marks if mark.fault)
        database.executemany("INSERT OR IGNORE INTO said VALUES (?, ?, ?)", said)
        database.execute(_DROP_LONE)
        if not database.execute("SELECT 1 FROM said").fetchone():
            return None
        for record, mark in zip(records, marks, strict=True):
            if counts := dict(database.execute(_PREDICTIONS, [mark.fault])):
                database.execute("DELETE FROM said WHERE fault = ?", [mark.fault])
                faults += 1
                pairs += comb(sum(counts.values()), 2)
                agreeing += _agreeing(record.script, counts)
    return {"faults": faults, "pairs": pairs, **{name: agreeing[name] / pairs for name in _LEVELS}}


def _agreeing(script: Script, counts: dict[str | None, int]) -> Counter[str]:
    """The pairs that agree at each level, given how often each patch was predicted."""
    outcomes = [(run(script, text or Patch()), n) for text, n in counts.items() if text is not None]
    agreeing = Counter(dict.fromkeys(_LEVELS, sum(comb(n, 2) for _, n in outcomes)))
    for (one, ones), (other, others) in combinations(outcomes, 2):
        for level, test in _LEVELS.items():
            with suppress(LimitError):
                agreeing[level] += ones * others * test(one, other)
    return agreeing
