"""A training case, checked, and the split that keeps some for calibration."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graphrepair.edits.apply import Outcome, run
from graphrepair.errors import UsageError, located
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.records import Record
from graphrepair.script.script import Script
from graphrepair.script.text import fold

_HELD_OUT_SHARE = 0.03
_FEWEST_TO_SPLIT = 1000  # Below this, the share is too few cases to fit anything to.


@dataclass(frozen=True)
class Case:
    place: str
    script: Script
    feedback: str
    references: list[Outcome]
    may_stay: bool  # Whether no change is an acceptable answer.

    @classmethod
    def of(cls, record: Record) -> Case:
        with located(record.place):
            script, references = record.script, record.references()
            if not references:
                raise UsageError('the record has no "references" and no "edit"')
            outcomes = [run(script, each) for each in references if each is not None]
            return cls(record.place, script, record.feedback(), outcomes, None in references)

    @property
    def topic(self) -> str:
        return fold(self.script.goal or str(self.script))


def digest(cases: Iterable[Case], *settings: object) -> str:
    """The same for two runs only if they would train the same weights."""
    found = hashlib.sha256(repr(settings).encode())
    for case in cases:
        edits = [str(each.patch) for each in case.references]
        found.update(
            ascii((script_to_data(case.script), case.feedback, edits, case.may_stay)).encode()
        )
    return found.hexdigest()


def split_by_goal(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """Cases to train on, and cases to hold out. Scripts with one goal are near copies."""

    def is_held_out(case: Case) -> bool:
        lot = hashlib.sha256(ascii(case.topic).encode()).digest()[0] / 256
        return len(cases) >= _FEWEST_TO_SPLIT and lot < _HELD_OUT_SHARE

    kept = [case for case in cases if not is_held_out(case)]
    return (kept, [case for case in cases if is_held_out(case)]) if kept else (list(cases), [])
