"""What the same records score with no model at all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from graphrepair.batching.scratch import scratch_database
from graphrepair.edits.apply import run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.kinds import Insert, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Before
from graphrepair.edits.parser import parse_patch
from graphrepair.edits.sameness import same_place
from graphrepair.errors import GraphRepairError
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Case
from graphrepair.scoring.edit_metrics import apply_references
from graphrepair.scoring.passes import Passes

_FINALISTS = 8
_COMMONEST_SHAPES = """
    SELECT shape FROM votes GROUP BY shape ORDER BY count(DISTINCT voter) DESC, shape LIMIT ?
"""
_COMMONEST_PATCH = """
    SELECT patch FROM votes WHERE shape = ? GROUP BY patch ORDER BY count(*) DESC, patch LIMIT 1
"""


@dataclass(frozen=True)
class Constant:
    """A system that gives every record one prediction."""

    prediction: str | None

    def __call__(self, record: Record) -> Record:
        return record.with_answer({"prediction": self.prediction})


class Nominee(NamedTuple):
    shape: str  # The patch without its texts.
    patch: str


def nominees(case: Case) -> list[Nominee]:
    patches = (patch for each in case.references for patch in _spellings(each.patch))
    return [Nominee(str(_without_text(patch)), str(patch)) for patch in patches]


def best_constant(ballots: Iterable[list[Nominee]], passes: Passes) -> Constant:
    """The one edit with the best `place` here, among those that the references give most often."""
    with scratch_database("CREATE TABLE votes (voter, shape, patch)") as database:
        votes = ((voter, *each) for voter, ballot in enumerate(ballots) for each in ballot)
        database.executemany("INSERT INTO votes VALUES (?, ?, ?)", votes)
        shapes = database.execute(_COMMONEST_SHAPES, [_FINALISTS]).fetchall()
        finalists = [database.execute(_COMMONEST_PATCH, shape).fetchone()[0] for shape in shapes]
    hits = Counter(dict.fromkeys(finalists, 0))
    for found in passes.map(partial(_hits, finalists), "finding the best constant"):
        hits.update(found)
    return Constant(max(hits, key=hits.__getitem__, default="") or None)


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


def _hits(finalists: list[str], records: list[Record]) -> Counter[str]:
    patches = {text: parse_patch(text) if text else Patch() for text in finalists}
    hits: Counter[str] = Counter()
    for record in records:
        apply_references(case := Case(record, goal=""))
        for text, patch in patches.items() if case.references else ():
            with suppress(GraphRepairError):
                outcome = run(record.script, patch)
                hits[text] += any(same_place(outcome, reference) for reference in case.references)
    return hits
