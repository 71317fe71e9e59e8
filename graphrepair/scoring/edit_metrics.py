"""Judging a predicted edit against its references."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.base import Patch
from graphrepair.edits.diffing import diff
from graphrepair.edits.kinds import Reorder, Unorder
from graphrepair.edits.matching import Matches, TextPair
from graphrepair.edits.sameness import same_place, same_structure, text_pairings
from graphrepair.errors import EditError, GraphRepairError, LimitError, UsageError
from graphrepair.formats.json_text import json_line
from graphrepair.scoring import case as names
from graphrepair.scoring.case import Case, Options
from graphrepair.scoring.strings import bleu_counts, rouge_l
from graphrepair.script.script import Script

NO_CHANGE = "no change"


def _run(script: Script, edit: object) -> Outcome:
    return run(script, Patch() if edit is None else edit)  # type: ignore[arg-type]


def printed(outcome: Outcome) -> str:
    return str(outcome.patch) or NO_CHANGE


def _typed(edit: object) -> str:
    return (
        NO_CHANGE
        if edit is None
        else json_line(edit)
        if isinstance(edit, dict)
        else str(edit).strip()
    )


def kind_of(outcome: Outcome) -> str:
    kinds = [edit.kind for edit in outcome.patch]
    return kinds[0] if len(kinds) == 1 else "patch" if kinds else NO_CHANGE


def apply_references(case: Case) -> None:
    """Apply the record's references, noting whatever goes wrong."""
    record = case.record
    try:
        script, references = record.script, record.references()
        if not references and (expected := record.expected()) is not None:
            references = [diff(script, expected)]
        if not references:
            raise UsageError('the record has no "references" and no "edit"')
    except GraphRepairError as error:
        case.problems.append(str(error))
        case.miss, case.unusable = names.BAD_RECORD, True
        return
    for reference in references:
        try:
            case.references.append(_run(script, reference))
            case.typed_references.append(_typed(reference))
        except GraphRepairError as error:
            case.problems.append(f"bad reference {json_line(_typed(reference))}: {error}")
    case.kinds = tuple(dict.fromkeys(map(kind_of, case.references)))
    if not case.references:
        case.miss, case.unusable = names.BAD_RECORD, True


def apply_edits(case: Case) -> None:
    """Apply the record's references, and then its prediction if any of them can be used."""
    apply_references(case)
    record = case.record
    if not case.references:
        return
    if "prediction" not in record.fields:
        case.miss, case.fault = names.NO_PREDICTION, record.fields.get("error")
    else:
        try:
            case.predicted = _run(record.script, record.fields["prediction"])
        except GraphRepairError as error:
            case.miss = (
                names.DOES_NOT_APPLY if isinstance(error, EditError) else names.DOES_NOT_PARSE
            )
            case.fault = str(error)


def _pairings(case: Case) -> Iterator[tuple[Outcome, list[TextPair]]]:
    """The questions for a matcher, with the reference that each is about."""
    if case.predicted and not _matching(case, same_structure):
        for reference in case.references:
            with suppress(LimitError):
                yield from ((reference, each) for each in text_pairings(case.predicted, reference))


def questions(case: Case) -> list[TextPair]:
    return [pair for _, pairing in _pairings(case) for pair in pairing]


def _matching(case: Case, test: Callable[[Outcome, Outcome], bool]) -> list[Outcome]:
    if case.predicted is None:
        return []
    try:
        return [reference for reference in case.references if test(case.predicted, reference)]
    except LimitError:
        case.unproven = True
        return []


def _same_kinds(one: Outcome, other: Outcome) -> bool:
    return [edit.kind for edit in one.patch] == [edit.kind for edit in other.patch]


def _locations(outcome: Outcome) -> list[object]:
    return [
        frozenset(edit.steps) if isinstance(edit, Reorder | Unorder) else edit.location
        for edit in outcome.patch
    ]


def judge_edit(case: Case, options: Options, matches: Matches | None) -> None:
    if options.raw:
        fields = case.record.fields
        text = _typed(fields["prediction"]) if "prediction" in fields else ""
        references = tuple(case.typed_references)
    else:
        text = printed(case.predicted) if case.predicted else ""
        references = tuple(map(printed, case.references))

    structural = _matching(case, same_structure)
    place = structural or _matching(case, same_place)
    semantic = structural
    if matches is not None and place and not structural:
        semantic = [ref for ref, pairs in _pairings(case) if all(p in matches for p in pairs)]
    same_kind = _matching(case, _same_kinds)
    exact = case.predicted is not None and text in references

    case.values |= {
        "exact": exact,
        "type_match": bool(same_kind),
        "location_match": bool(_matching(case, lambda a, b: _locations(a) == _locations(b))),
        "rouge_l": rouge_l(text, references) if references else 0.0,
        "structural": bool(structural),
        "place": bool(place),
    }
    if matches is not None:
        case.values["semantic"] = bool(semantic)
    case.bleu_counts = bleu_counts(text, references or (NO_CHANGE,))
    case.nearest_reference = next(iter(semantic or place or same_kind or case.references), None)
    if case.predicted and not exact:
        ladder = [
            (structural, names.SAID_OTHERWISE),
            (semantic, names.REWORDED_TEXT),
            (place, names.WRONG_TEXT),
            (not case.predicted.patch, names.NO_PREDICTION),
            (same_kind, names.WRONG_PLACE),
        ]
        case.miss = next((miss for holds, miss in ladder if holds), names.WRONG_KIND)
