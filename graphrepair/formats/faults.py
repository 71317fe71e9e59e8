"""Every fault of a batch record."""

from __future__ import annotations

from collections.abc import Iterator

from graphrepair.edits.diffing import diff
from graphrepair.errors import GraphRepairError, InvalidScriptError
from graphrepair.formats.json_text import json_line
from graphrepair.formats.records import Record


def record_faults(record: Record) -> Iterator[str]:
    """Scripts must be sound, references must apply, and one must give the expected script."""
    script = expected = None
    try:
        script = record.script
    except GraphRepairError as error:
        yield from _causes(error)
    try:
        expected = record.expected()
    except GraphRepairError as error:
        yield from _causes(error)
    if script is None:
        return
    results = []
    for edit in record.references():
        try:
            results.append((edit, script if edit is None else script.apply(edit)))
        except GraphRepairError as error:
            yield f"the edit {json_line(edit)}: {error}"
    if expected is not None and results:
        gaps = [(edit, diff(result, expected)) for edit, result in results]
        if all(gap for _, gap in gaps):
            edit, gap = gaps[0]
            yield (
                f"the edit {json_line(edit)} does not give its {record.expected_field}; "
                f"the result still needs: {gap}"
            )


def _causes(error: GraphRepairError) -> list[str]:
    if not isinstance(error, InvalidScriptError):
        return [str(error)]
    field = f"{error.source}: " if error.source not in (None, "script") else ""
    return [field + fault for fault in error.faults]
