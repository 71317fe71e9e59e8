"""One remembered correction."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from graphrepair.correct.protocol import simplest
from graphrepair.edits.apply import EditLike, run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.diffing import diff
from graphrepair.edits.kinds import Insert
from graphrepair.errors import UsageError
from graphrepair.formats.json_scripts import script_to_data
from graphrepair.formats.records import Record
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script


@dataclass(frozen=True)
class Lesson:
    """A faulty script, what was said of it, and the edit. A newer lesson has a higher `id`."""

    id: int
    script: Script
    feedback: str | None
    edit: Edit | Patch

    @cached_property
    def corrected(self) -> Script:
        return self.script.apply(self.edit)

    @property
    def _patch(self) -> Patch:
        return self.edit if isinstance(self.edit, Patch) else Patch([self.edit])

    def to_record(self) -> dict[str, Any]:
        """The lesson as a batch record."""
        # Only the JSON form of an edit keeps a new step's attributes.
        printable = not any(isinstance(edit, Insert) and edit.attrs for edit in self._patch)
        return {
            "id": self.id,
            "script": script_to_data(self.script),
            "feedback": self.feedback,
            "edit": str(self.edit) if printable else self._patch.to_json(),
        }

    def __str__(self) -> str:
        return f"lesson {self.id}: {self.feedback or self.edit}"


def unsaved_lesson(
    script: ScriptLike, feedback: str | None, edit: EditLike | None, corrected: ScriptLike | None
) -> Lesson:
    script = as_script(script)
    if not isinstance(feedback, str | None):
        raise UsageError(f"the feedback must be text, not {feedback!r}")
    if edit is None:
        if corrected is None:
            raise UsageError("a lesson needs the edit, or the corrected script")
        edit = diff(script, corrected)
    patch = run(script, edit).patch
    said = feedback if feedback and feedback.strip() else None
    lesson = Lesson(0, script, said, simplest(patch))
    if corrected is not None and lesson.corrected != as_script(corrected):
        raise UsageError(f"{patch} does not give the corrected script; give one or the other")
    if lesson.corrected == script:
        raise UsageError("this correction changes nothing, so there is nothing to remember")
    return lesson


def lesson_in(record: Record) -> Lesson:
    """The record's `edit`, else its first reference, else the way to its `expected` script."""
    script, feedback = record.script, record.feedback_if_any()
    edit = next((each for each in record.edits() + record.references() if each), None)
    return unsaved_lesson(script, feedback, edit, None if edit else record.expected())
