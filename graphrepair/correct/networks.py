"""The built-in corrector's two networks, and how a script is put to them. Needs the model extra."""

from __future__ import annotations

from collections.abc import Sequence

from graphrepair.correct.candidates import FEATURE_COUNT, RANKED_KINDS, Candidate, features
from graphrepair.models.folder import Settings
from graphrepair.models.ranker import Choice, Question, Ranker
from graphrepair.models.writer import Writer
from graphrepair.script.script import Script


def new_ranker(settings: Settings) -> Ranker:
    return Ranker(settings.encoder, settings.encoder_rank, len(RANKED_KINDS), FEATURE_COUNT)


def new_writer(settings: Settings) -> Writer:
    return Writer(settings.writer, settings.writer_rank)


def ask(ranker: Ranker, script: Script, feedback: str, options: Sequence[Candidate]) -> Question:
    choices = [
        Choice(RANKED_KINDS.index(each.edit.kind), each.first, each.second, features(script, each))
        for each in options
    ]
    return ranker.question(feedback, [step.text for step in script._sequence], choices)
