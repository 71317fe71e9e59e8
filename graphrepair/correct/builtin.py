"""The corrector that ships with the package."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphrepair.correct.candidates import Candidate, candidates
from graphrepair.correct.instructions import as_instruction
from graphrepair.correct.merging import merged
from graphrepair.correct.protocol import Proposal
from graphrepair.correct.wording import best_wording, is_new, prompt
from graphrepair.edits.kinds import Insert
from graphrepair.errors import ModelError
from graphrepair.files import PathLike
from graphrepair.models import model_extra
from graphrepair.models.folder import RANKER_FILE, SHIPPED, WRITER_FILE, read_settings
from graphrepair.script.script import Script

if TYPE_CHECKING:
    from graphrepair.models.ranker import Ranker
    from graphrepair.models.writer import Writer

Beliefs = dict[Candidate, float]


class BuiltinCorrector:
    """Ranks a script's legal edits. `folder` is one that `train` wrote; the default is ours.

    Each network loads when it is first needed; the writer is needed only for some inserts.
    """

    min_confidence = 0.25

    def __init__(self, folder: PathLike | None = None) -> None:
        self._folder = SHIPPED if folder is None else Path(folder)
        self._settings = read_settings(self._folder)
        if self._settings.recipe != "ranker":
            raise ModelError(f"{folder} holds a seq2seq corrector; pass the folder as model=")

    def __reduce__(self) -> tuple[object, ...]:
        """Without the networks, which a worker process then loads once."""
        from graphrepair.correct.loading import loaded

        return loaded, (self._folder.absolute(),)

    def __call__(self, script: Script, feedback: str, /) -> Iterator[Proposal]:
        if (instruction := as_instruction(script, feedback)) is not None:
            return iter([Proposal(instruction, 1.0)] if instruction else [])
        return self._proposals(script, feedback, self._beliefs(script, feedback))

    def _beliefs(self, script: Script, feedback: str | None) -> Beliefs:
        """The probability of each candidate. Without feedback, the script alone is judged."""
        options = candidates(script, with_claims=feedback is not None)
        with model_extra():
            from graphrepair.correct.networks import ask
        question = ask(self._ranker, script, feedback, options)
        probabilities = self._ranker.probabilities(question, self._settings.temperature)
        return dict(zip(options, probabilities, strict=True))

    def _proposals(
        self, script: Script, feedback: str | None, beliefs: Beliefs
    ) -> Iterator[Proposal]:
        text = None
        for candidate, probability in merged(script, beliefs):
            edit = candidate.edit
            if isinstance(edit, Insert):
                # Feedback says what is missing, and that is the same wherever it goes.
                if text is None or feedback is None:
                    text = self._wording(script, feedback, candidate)
                edit = replace(edit, text=text)
            yield Proposal(edit, probability)

    def _proposals_at(self, script: Script, number: int) -> Iterator[Proposal]:
        """Given that this step is at fault, and nothing else."""
        slot = script._slots[script.step(number).id]
        beliefs = {c: share for c, share in self._beliefs(script, None).items() if slot in c.slots}
        total = sum(beliefs.values()) or 1
        return self._proposals(script, None, {c: share / total for c, share in beliefs.items()})

    def _wording(self, script: Script, feedback: str | None, place: Candidate) -> str:
        with model_extra():
            from graphrepair.correct.imperatives import imperatives
        for text in imperatives(feedback or ""):
            if is_new(text, script):
                return text
        wordings = self._writer.wordings(prompt(script, feedback, place))
        return best_wording(wordings, script, feedback or "")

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
