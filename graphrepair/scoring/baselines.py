"""What the same records score with no model at all."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from graphrepair.edits.apply import run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.kinds import Insert, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Before
from graphrepair.edits.sameness import same_place
from graphrepair.errors import GraphRepairError
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Case

_FINALISTS = 8


def answering(cases: Sequence[Case], prediction: Patch) -> list[Record]:
    """The same records, each with this prediction in place of the system's."""
    return [case.record.with_answer({"prediction": str(prediction) or None}) for case in cases]


def best_constant(cases: Sequence[Case]) -> Patch:
    """The one edit with the best `place` here, among those that the references give most often."""
    votes: Counter[Patch] = Counter()
    examples: dict[Patch, Counter[Patch]] = defaultdict(Counter)
    for case in cases:
        spellings = [spelling for each in case.references for spelling in _spellings(each.patch)]
        votes.update({_without_text(spelling) for spelling in spellings})
        for spelling in spellings:
            examples[_without_text(spelling)][spelling] += 1
    finalists = [_commonest(examples[key], 1)[0] for key in _commonest(votes, _FINALISTS)]
    return max(finalists, key=lambda patch: _hits(cases, patch), default=Patch())


def _commonest(counts: Counter[Patch], how_many: int) -> list[Patch]:
    return sorted(counts, key=lambda patch: (-counts[patch], str(patch)))[:how_many]


def _spellings(patch: Patch) -> Iterator[Patch]:
    """The patch, and what is usually the same edit: these only nominate, so a guess is harmless."""
    edit: Edit | None = patch[0] if len(patch) == 1 else None
    match edit:
        case Reorder(int(first), int(second)) | Unorder(int(first), int(second)):
            yield Patch([type(edit)(*sorted((first, second)))])
        case Insert(text, Before(int(number))) if number > 1:
            yield patch
            yield Patch([Insert(text, After(number - 1))])
        case _:
            yield patch


def _without_text(patch: Patch) -> Patch:
    return Patch(replace(e, text="") if isinstance(e, Insert | Reword) else e for e in patch)


def _hits(cases: Sequence[Case], patch: Patch) -> int:
    hits = 0
    for case in cases:
        with suppress(GraphRepairError):
            outcome = run(case.record.script, patch)
            hits += any(same_place(outcome, reference) for reference in case.references)
    return hits
