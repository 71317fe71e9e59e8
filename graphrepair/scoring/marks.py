"""What is kept of a judged record: plain values, small enough to send back and to store."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from typing import Any, NamedTuple

from graphrepair.errors import UsageError
from graphrepair.scoring.baselines import Nominee, nominees
from graphrepair.scoring.case import Case


class Mark(NamedTuple):
    details: dict[str, Any]
    bleu_counts: tuple[int, ...] | None
    place: str
    goal: str
    kinds: tuple[str, ...]
    unproven: bool
    gold: bytes | None  # A hash of the goal and the references; None if they cannot be used.
    nominees: list[Nominee]
    fault: bytes | None  # A hash of the script and the references, if there is feedback on them.
    feedback: bytes | None  # Its hash.
    predicted: str | None  # The patch as printed, if it applies.
    has_answer: bool
    has_error: bool

    @classmethod
    def of(cls, case: Case) -> Mark:
        record = case.record
        references = sorted({str(each.patch) for each in case.references})
        fault = feedback = None
        if references:
            with suppress(UsageError):
                feedback = _hash(record.feedback())
                script = record.script
                fault = _hash(script.steps, sorted(map(repr, script.edges)), references)
        return cls(
            details=case.details(),
            bleu_counts=case.bleu_counts,
            place=record.place,
            goal=case.goal,
            kinds=case.kinds,
            unproven=case.unproven,
            gold=None if case.unusable else _hash(case.goal, references),
            nominees=nominees(case),
            fault=fault,
            feedback=feedback,
            predicted=str(case.predicted.patch) if case.predicted else None,
            has_answer=record.has_answer,
            has_error="error" in record.fields,
        )


def _hash(*values: object) -> bytes:
    return hashlib.blake2b(ascii(values).encode(), digest_size=12).digest()
