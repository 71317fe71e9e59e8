"""One record of a batch, in our shape or in a published one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from graphrepair.errors import GraphRepairError, UsageError, located
from graphrepair.formats.reading import SCRIPT_FIELDS, outline_of_record, outline_of_value
from graphrepair.script.networkx_graphs import read_networkx
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script

# What commands add to a record, and so clear first.
ANSWER_FIELDS = (
    "prediction",
    "confidence",
    "alternatives",
    "mistake",
    "lesson",
    "trail",
    "stopped",
    "repaired",
    "error",
)


@dataclass(frozen=True)
class Record:
    """A record's own `fields`, read on demand so that a fault in one spoils nothing else."""

    fields: Mapping[str, Any]
    place: str  # Such as "cases.jsonl, line 3".
    unreadable: GraphRepairError | None = None

    @classmethod
    def of(cls, data: object, place: str) -> Record:
        if isinstance(data, Record):
            return data
        if isinstance(data, Mapping):
            return cls(data, place)
        return cls({"unread": data}, place, UsageError("a record must be a JSON object"))

    def __reduce__(self) -> tuple[object, ...]:
        """Without the cached script, which is larger than the text that it was read from."""
        return Record, (self.fields, self.place, self.unreadable)

    @property
    def id(self) -> object:
        return self.fields.get("id", self._metadata.get("id"))

    @property
    def _metadata(self) -> Mapping[str, Any]:
        metadata = self.fields.get("metadata")
        return metadata if "input_script" in self.fields and isinstance(metadata, Mapping) else {}

    @property
    def has_script(self) -> bool:
        return any(name in self.fields for name in SCRIPT_FIELDS)

    @property
    def has_answer(self) -> bool:
        return "prediction" in self.fields or "repaired" in self.fields

    def with_answer(self, answer: Mapping[str, Any]) -> Record:
        """This record with `answer` in place of whatever a system had added to it."""
        own = {name: value for name, value in self.fields.items() if name not in ANSWER_FIELDS}
        return replace(self, fields={**own, **answer})

    def unchanged(self) -> Record:
        """This record as answered by a system that copies its script."""
        try:
            return self.with_answer({"repaired": self.script})
        except GraphRepairError:
            return self.with_answer({})

    def outline(self) -> Outline:
        if self.unreadable:
            raise self.unreadable
        if "script" in self.fields:
            return self.outline_in("script")
        return outline_of_record(self.fields)

    def outline_in(self, name: str) -> Outline:
        """The script in a field, which from Python may also be a Script or a DiGraph."""
        value = self.fields[name]
        with located(name):
            if isinstance(value, Script):
                return value._outline()
            if hasattr(value, "is_directed"):
                return read_networkx(value, "label")
            return outline_of_value(value, "arrows" if name == "output_script" else None)

    @cached_property
    def script(self) -> Script:
        given = self.fields.get("script")
        return given if isinstance(given, Script) else Script._from_outline(self.outline())

    @property
    def expected_field(self) -> str | None:
        names = ("expected", "output_script")
        return next((name for name in names if self.fields.get(name) is not None), None)

    def expected(self) -> Script | None:
        if (name := self.expected_field) is None:
            return None
        outline = self.outline_in(name)
        with located(name):
            return Script._from_outline(outline)

    def feedback(self) -> str:
        if (text := self.feedback_if_any()) is None:
            raise UsageError('the record has no "feedback" text')
        return text

    def feedback_if_any(self) -> str | None:
        for name in ("feedback", "input_feedback", "summary"):
            if isinstance(text := self.fields.get(name), str) and text.strip():
                return text
        return None

    def edits(self) -> list[Any]:
        """The record's own edit, as a list that is empty when it has none."""
        for holder in (self.fields, self._metadata):
            if "edit" in holder:
                return [holder["edit"]]
        summary = self.fields.get("summary")
        return summary if isinstance(summary, list) else []

    def references(self) -> list[Any]:
        """The edits that count as right, where None is no change; empty if there are none."""
        references = self.fields.get("references")
        if references is None:
            return self.edits() or ([None] if "references" in self.fields else [])
        return list(references) if isinstance(references, list | tuple) else [references]


def as_records(records: Iterable[object]) -> Iterator[Record]:
    if isinstance(records, str | bytes | Mapping) or not isinstance(records, Iterable):
        raise UsageError("expected a list of records; gr.read_records() reads them from a file")
    return (Record.of(data, f"record {number}") for number, data in enumerate(records, 1))
