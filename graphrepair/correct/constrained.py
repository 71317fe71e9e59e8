"""A transformers language model as a corrector that can write only legal edits."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphrepair.correct.candidates import candidates
from graphrepair.correct.prompts import NO_CHANGE
from graphrepair.correct.protocol import Proposal
from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert
from graphrepair.edits.locations import After, Before, Start
from graphrepair.models.folder import WRITER_FILE, read_settings
from graphrepair.models.local import LocalModel
from graphrepair.script.script import Script

if TYPE_CHECKING:
    from graphrepair.models.decoding import Reader

_INSERT_OPENING = 'insert "'
_MOST_TEXT_TOKENS = 16


@dataclass(frozen=True)
class ConstrainedCorrector:
    model: LocalModel
    prompt: Callable[[Script, str], str]

    def __call__(self, script: Script, feedback: str, /) -> Iterator[Proposal]:
        # The full stop keeps "remove step 1" from being the start of "remove step 12".
        closed: dict[str, Edit | None] = {
            f"{each.edit}.": each.edit
            for each in candidates(script)
            if each.edit and each.kind != "insert"
        }
        closed[NO_CHANGE] = None
        reader = self.model._reader(self.prompt(script, feedback))
        ranked = reader.ranked([*closed, _INSERT_OPENING])
        for answer, probability in ranked:
            if answer == _INSERT_OPENING:
                yield from heapq.merge(
                    _inserts(reader, script, probability),
                    (Proposal(closed[other], share) for other, share in ranked),
                    key=lambda proposal: -(proposal.confidence or 0),
                )
            else:
                yield Proposal(closed[answer], probability)


def _inserts(reader: Reader, script: Script, probability: float) -> Iterator[Proposal]:
    """The model writes the text freely, then chooses among the places."""
    written = reader.write(_INSERT_OPENING, _MOST_TEXT_TOKENS, until=lambda text: '"' in text)
    if text := written.partition('"')[0].strip().partition("\n")[0]:
        beside = [place(step.number) for step in script for place in (After, Before)]
        edits = [Insert(text, place) for place in beside] or [Insert(text, Start())]
        by_answer = {f"{edit}.": edit for edit in edits}
        for answer, share in reader.ranked(list(by_answer)):
            yield Proposal(by_answer[answer], probability * share)


class TrainedModel(LocalModel):
    """The model in a folder that `train` wrote with the seq2seq recipe."""

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from graphrepair.correct.networks import new_writer
        from graphrepair.models.pretrained import best_device, load_trained

        folder = Path(self.name)
        writer = load_trained(new_writer(read_settings(folder)), folder / WRITER_FILE)
        return writer.model.to(best_device()), writer.tokenizer
