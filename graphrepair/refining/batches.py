"""`repair`, `find` and `refine` over many records. Models see only a script and its feedback."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graphrepair.batching.answering import answer_batch
from graphrepair.correct.protocol import simplest
from graphrepair.edits.diffing import diff
from graphrepair.errors import UsageError
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.records import Record
from graphrepair.memory.memory import Memory
from graphrepair.memory.store import Addition
from graphrepair.refining.choosing import Repair
from graphrepair.refining.finding import Finding, find
from graphrepair.refining.loop import Refinement, refine
from graphrepair.refining.repair import repair
from graphrepair.script.script import Script

if TYPE_CHECKING:
    from concurrent.futures import Executor

AT_FOUND_MISTAKE = "mistake"


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(confidence, 4)


def _choice(result: Repair) -> dict[str, object]:
    chosen: dict[str, object] = {
        "prediction": str(result.edit) if result else None,
        "confidence": _rounded(result.confidence),
    }
    return {**chosen, "lesson": result.lesson.id} if result.lesson else chosen


def repair_fields(result: Repair, top: int) -> dict[str, object]:
    others = {"alternatives": [_choice(each) for each in result.alternatives]} if top > 1 else {}
    return {**_choice(result), **others, "repaired": script_to_data(result.script)}


def finding_fields(found: Finding) -> dict[str, object]:
    return {"mistake": found.step, "confidence": _rounded(found.confidence)}


def refinement_fields(before: Script, result: Refinement) -> dict[str, object]:
    """`prediction` is one patch with the whole trail's effect, so that `score` can judge it."""
    whole = result.trail[0] if len(result.trail) == 1 else simplest(diff(before, result.script))
    confidences = [each.confidence for each in result.rounds if each.confidence is not None]
    return {
        "prediction": str(whole) if result else None,
        "confidence": _rounded(min(confidences, default=None)),
        "trail": [str(edit) for edit in result.trail],
        "stopped": result.stopped,
        "repaired": script_to_data(result.script),
    }


@dataclass(frozen=True)
class RepairRecord:
    options: Mapping[str, Any]
    remember: bool = False

    def __call__(self, record: Record) -> dict[str, object]:
        script, options = record.script, {"top": 1, **self.options}
        feedback = None
        if options.get("at") == AT_FOUND_MISTAKE:
            if "mistake" not in record.fields:
                raise UsageError('the record has no "mistake"; `find --batch` adds it')
            options["at"] = record.fields["mistake"]
            if options["at"] is None:
                return repair_fields(Repair(None, script, None), options["top"])
        elif options.get("at") is None and options.get("memory") is None:
            feedback = record.feedback()
        else:
            feedback = record.feedback_if_any()
        result = repair(script, feedback, **options)
        if self.remember and result:
            remember(options["memory"], script, feedback, result)
        return repair_fields(result, options["top"])


@dataclass(frozen=True)
class FindInRecord:
    options: Mapping[str, Any]

    def __call__(self, record: Record) -> dict[str, object]:
        found = find(record.script, **self.options)
        return {**finding_fields(found), "repaired": record.script}


@dataclass(frozen=True)
class RefineRecord:
    options: Mapping[str, Any]

    def __call__(self, record: Record) -> dict[str, object]:
        return refinement_fields(record.script, refine(record.script, **self.options))


def remember(memory: Memory, script: Script, feedback: str | None, result: Repair) -> Addition:
    said = result.lesson.feedback if result.lesson else feedback
    return memory.add(script, feedback=said, edit=result.edit)


def repair_batch(
    records: Iterable[object], executor: Executor | None = None, **options: Any
) -> Iterator[dict[str, Any]]:
    """Yield each record as `repair --batch` prints it. `options` are those of `repair`."""
    return answer_batch(records, RepairRecord(options), executor)


def find_batch(
    records: Iterable[object], executor: Executor | None = None, **options: Any
) -> Iterator[dict[str, Any]]:
    """Yield each record as `find --batch` prints it. `options` are those of `find`."""
    return answer_batch(records, FindInRecord(options), executor)


def refine_batch(
    records: Iterable[object], executor: Executor | None = None, **options: Any
) -> Iterator[dict[str, Any]]:
    """Yield each record as `refine --batch` prints it. `options` are those of `refine`."""
    return answer_batch(records, RefineRecord(options), executor)
