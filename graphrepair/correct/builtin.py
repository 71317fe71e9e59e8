"""The corrector that ships with the package."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphrepair.correct.candidates import Candidate, candidates
from graphrepair.correct.protocol import Proposal
from graphrepair.correct.wording import best_wording, is_new, prompt
from graphrepair.edits.apply import run
from graphrepair.edits.base import Patch
from graphrepair.edits.kinds import Insert, Reword
from graphrepair.errors import EditError, LimitError, ParseError
from graphrepair.files import PathLike
from graphrepair.models import model_extra
from graphrepair.models.folder import RANKER_FILE, SHIPPED, WRITER_FILE, read_settings
from graphrepair.script.script import Script

if TYPE_CHECKING:
    from graphrepair.models.ranker import Ranker
    from graphrepair.models.writer import Writer


class BuiltinCorrector:
    """Ranks a script's legal edits. `folder` is one that `train` wrote; the default is ours.

    Each network loads when it is first needed; the writer is needed only for some inserts.
    """

    def __init__(self, folder: PathLike | None = None) -> None:
        self._folder = SHIPPED if folder is None else Path(folder)
        self._settings = read_settings(self._folder)

    def __call__(self, script: Script, feedback: str, /) -> Iterator[Proposal]:
        if instruction := _as_instruction(script, feedback):
            yield Proposal(instruction, 1.0)
            return
        if not (options := candidates(script)):
            return
        with model_extra():
            from graphrepair.correct.networks import ask
        probabilities = self._ranker.probabilities(ask(self._ranker, script, feedback, options))
        text = None
        for index in sorted(range(len(options)), key=lambda index: -probabilities[index]):
            edit = options[index].edit
            if isinstance(edit, Insert):
                # Worded once, for the likeliest place: what is missing is the same elsewhere.
                text = text or self._wording(script, feedback, options[index])
                edit = replace(edit, text=text)
            yield Proposal(edit, probabilities[index])

    def _wording(self, script: Script, feedback: str, place: Candidate) -> str:
        with model_extra():
            from graphrepair.correct.imperatives import imperatives
        for text in imperatives(feedback):
            if is_new(text, script):
                return text
        wordings = self._writer.wordings(prompt(script, feedback, place))
        return best_wording(wordings, script, feedback)

    @cached_property
    def _ranker(self) -> Ranker:
        from graphrepair.correct.networks import new_ranker
        from graphrepair.models.pretrained import load_trained

        return load_trained(new_ranker(self._settings), self._folder / RANKER_FILE)

    @cached_property
    def _writer(self) -> Writer:
        from graphrepair.correct.networks import new_writer
        from graphrepair.models.pretrained import load_trained

        return load_trained(new_writer(self._settings), self._folder / WRITER_FILE)


def _as_instruction(script: Script, feedback: str) -> Patch | None:
    """Feedback that is itself an edit of this script needs no model."""
    try:
        patch = run(script, feedback).patch
    except (ParseError, EditError, LimitError):
        return None
    # In "insert the key before ...", the verb belongs to the step.
    writes_text = any(isinstance(edit, Insert | Reword) for edit in patch)
    return None if writes_text and not set("\"'“‘[") & set(feedback) else patch
