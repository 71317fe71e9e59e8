"""Finding a record's two scripts: the one that a system gave, and the expected one."""

from __future__ import annotations

import re
from collections.abc import Mapping

from graphrepair.errors import InvalidScriptError, UsageError
from graphrepair.formats.lists import looks_like_list
from graphrepair.formats.proscript import event_texts, is_proscript_record
from graphrepair.formats.reading import read_outline
from graphrepair.formats.records import Record
from graphrepair.scoring.case import Case, Options
from graphrepair.script.outline import Outline

_EDGE = r"(?:step)?([0-9]{1,9})\s*->\s*(?:step)?([0-9]{1,9})"
_EDGES_ONLY = re.compile(rf"\s*(?:{_EDGE}[\s;,]*+)+")


def expected_outline(record: Record) -> Outline:
    """A record with no expected script, such as one of proScript's, is its own."""
    outline = record.outline_in(name) if (name := record.expected_field) else record.outline()
    if faults := outline.faults():
        raise InvalidScriptError(*faults)
    return outline


def output_outline(case: Case, options: Options) -> Outline:
    """Raises if there is none to read. Cycles are left for the metrics to deal with."""
    record = case.record
    names = ("prediction", "repaired") if options.scripts else ("repaired",)
    name = next((name for name in names if record.fields.get(name) is not None), None)
    if name is not None:
        outline = _read(record, name)
    elif case.predicted is not None:
        outline = case.predicted.draft.finish()._outline()
    else:
        raise UsageError("there is no predicted script")
    if outline.reader_faults:
        raise InvalidScriptError(*outline.reader_faults)
    return outline


def _read(record: Record, name: str) -> Outline:
    value = record.fields[name]
    text = "; ".join(map(str, value)) if isinstance(value, list) else value
    if isinstance(text, str) and _EDGES_ONLY.fullmatch(text) and is_proscript_record(record.fields):
        return _edges_over_events(text, record.fields)
    if not isinstance(value, str):
        return record.outline_in(name)
    outline, format = read_outline(value)
    # Any line of text reads as a list of one step, which would make every refusal "valid".
    if format == "list" and len(outline.texts) < 2 and not looks_like_list(value):
        raise InvalidScriptError("one plain line of text is not a script")
    return outline


def _edges_over_events(edges: str, record: Mapping[str, object]) -> Outline:
    outline = Outline(texts=event_texts(record))
    for source, target in re.findall(_EDGE, edges):
        outline.add_edge(source, target)
    return outline
