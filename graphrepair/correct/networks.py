"""The built-in corrector's two networks, and how a script is put to them. Needs the model extra."""

from __future__ import annotations

import re
from collections.abc import Sequence

from graphrepair.correct.candidates import CLAIMS, FEATURE_COUNT, Candidate, features
from graphrepair.models.folder import Settings
from graphrepair.models.head import Choice
from graphrepair.models.ranker import Question, Ranker
from graphrepair.models.writer import Writer
from graphrepair.script.script import Script

_STEP_NUMBER = re.compile(r"(?:\bstep\s*#?|#)\s*([0-9]{1,9})\b", re.IGNORECASE)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(CLAIMS)}


def new_ranker(settings: Settings) -> Ranker:
    claims = list(dict.fromkeys(CLAIMS.values()))
    families = [claims.index(claim) for claim in CLAIMS.values()]
    return Ranker(settings.encoder, settings.encoder_rank, families, FEATURE_COUNT)


def new_writer(settings: Settings) -> Writer:
    return Writer(settings.writer, settings.writer_rank)


def ask(
    ranker: Ranker, script: Script, feedback: str | None, options: Sequence[Candidate]
) -> Question:
    choices = [
        Choice(_KIND_NUMBERS[each.kind], each.first, each.second, features(script, each))
        for each in options
    ]
    lead = f"? {script.goal or ''}" if feedback is None else _steps_spelled_out(feedback, script)
    return ranker.question(lead, _clauses(script), choices)


def _steps_spelled_out(feedback: str, script: Script) -> str:
    """The encoder sees no numbers, so "step 4" becomes that step's text."""
    texts = {step.number: f'"{step.text}"' for step in script}
    return _STEP_NUMBER.sub(lambda match: texts.get(int(match[1]), match[0]), feedback)


def _clauses(script: Script) -> list[str]:
    """Each step, with a mark that says whether it is ordered with the one listed next."""
    last = len(script) - 1
    return [
        step.text + (";" if slot == last or script._order.precedes(slot, slot + 1) else " &")
        for slot, step in enumerate(script._sequence)
    ]
