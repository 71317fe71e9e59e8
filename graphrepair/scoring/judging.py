"""From records to judged cases: read a block, ask the matcher once, then judge the block."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from graphrepair.edits.matching import Matches
from graphrepair.errors import GraphRepairError
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Case, Options
from graphrepair.scoring.edit_metrics import apply_edits, judge_edit, questions
from graphrepair.scoring.graphs import open_pairs
from graphrepair.scoring.marks import Mark
from graphrepair.scoring.script_metrics import judge_script, read_graphs
from graphrepair.script.text import fold

_MOST_ANSWERS_KEPT = 50_000


@dataclass
class Judge:
    """All that a worker needs to judge a block as part of the whole batch."""

    options: Options
    matches: Matches | None
    predicts_edits: bool
    any_expected: bool
    baseline: Callable[[Record], Record] | None = None  # Answers in the system's place.

    @classmethod
    def of(cls, records: Iterable[Record], options: Options, matches: Matches | None) -> Judge:
        any_prediction = any_expected = any_repaired = False
        for record in records:
            any_prediction |= "prediction" in record.fields
            if record.expected_field:
                any_expected = True
                any_repaired |= "repaired" in record.fields
        # Not so for generated scripts, nor for records that have only `repaired` and `expected`.
        predicts_edits = not options.scripts and (any_prediction or not any_repaired)
        return cls(options, matches, predicts_edits, any_expected)

    def marks(self, records: list[Record]) -> list[Mark]:
        return list(map(Mark.of, self.cases(records)))

    def cases(self, records: list[Record]) -> list[Case]:
        if self.matches and len(self.matches._answers) > _MOST_ANSWERS_KEPT:
            self.matches = Matches(self.matches.matcher)
        options, matches = self.options, self.matches
        answered = map(self.baseline, records) if self.baseline else records
        cases = [Case(record, _goal(record)) for record in answered]
        with_edits = cases if self.predicts_edits else []
        with_scripts = [case for case in cases if self._compares_scripts(case.record)]
        for case in with_edits:
            apply_edits(case)
        graphs = [read_graphs(case, options) for case in with_scripts]
        if matches is not None:
            pairs = [pair for case in with_edits for pair in questions(case)]
            for output, expected in graphs:
                pairs += open_pairs(output, expected).values() if output and expected else ()
            matches.prepare(pairs)
        for case in with_edits:
            judge_edit(case, options, matches)
        for case, both in zip(with_scripts, graphs, strict=True):
            judge_script(case, both, options, matches)
        return cases

    def _compares_scripts(self, record: Record) -> bool:
        # An unreadable line must still count against the script metrics that its neighbours have.
        is_lost = self.any_expected and record.unreadable is not None
        return not self.predicts_edits or record.expected_field is not None or is_lost


def _goal(record: Record) -> str:
    """A script with no goal is grouped with its copies, and an unreadable one stands alone."""
    readers = (lambda: record.script, record.expected)
    for read in readers:
        with suppress(GraphRepairError):
            if (script := read()) is not None:
                return fold(script.goal or "; ".join(sorted(step.text for step in script)))
    return f"\0{record.id or record.place.rpartition(', ')[2]}"
