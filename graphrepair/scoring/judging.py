"""From records to judged cases: read all, ask the matcher once, then judge all."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from graphrepair.edits.matching import Matches
from graphrepair.errors import GraphRepairError
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Case, Options
from graphrepair.scoring.edit_metrics import apply_edits, judge_edit, questions
from graphrepair.scoring.graphs import open_pairs
from graphrepair.scoring.script_metrics import judge_script, read_graphs
from graphrepair.script.text import fold


def judge(records: Sequence[Record], options: Options, matches: Matches | None) -> list[Case]:
    cases = [Case(record, _goal(record)) for record in records]
    with_edits = cases if _predicts_edits(records, options) else []
    # An unreadable line must still count against the script metrics that its neighbours have.
    any_expected = any(record.expected_field for record in records)
    with_scripts = [
        case
        for case in cases
        if not with_edits or case.record.expected_field or (any_expected and case.record.unreadable)
    ]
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


def _predicts_edits(records: Sequence[Record], options: Options) -> bool:
    """Not so for generated scripts, nor for records that have only `repaired` and `expected`."""
    if options.scripts:
        return False
    return any("prediction" in record.fields for record in records) or not any(
        record.expected_field and "repaired" in record.fields for record in records
    )


def _goal(record: Record) -> str:
    """A script with no goal is grouped with its copies, and an unreadable one stands alone."""
    readers = (lambda: record.script, record.expected)
    for read in readers:
        with suppress(GraphRepairError):
            if (script := read()) is not None:
                return fold(script.goal or "; ".join(sorted(step.text for step in script)))
    return f"\0{record.id or record.place.rpartition(', ')[2]}"
