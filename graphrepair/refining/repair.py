"""Repairing a script from feedback, from a location, or from memory."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from graphrepair.correct.builtin import BuiltinCorrector
from graphrepair.correct.loading import ModelLike, as_corrector, loaded
from graphrepair.correct.protocol import Proposal, proposals_in
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.edits.references import StepName, check_names
from graphrepair.errors import UsageError
from graphrepair.memory import recall
from graphrepair.memory.memory import Memory
from graphrepair.models.chat import ChatModel
from graphrepair.models.local import LocalModel
from graphrepair.refining.backtracking import backtrack
from graphrepair.refining.choosing import Repair, Sourced, Wishes, choose
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script


def repair(
    script: ScriptLike,
    feedback: str | None = None,
    *,
    at: StepName | None = None,
    memory: Memory | None = None,
    model: ModelLike = None,
    allow: Iterable[str] | None = None,
    accept: Callable[[Script], bool] | None = None,
    top: int = 3,
    min_confidence: float | None = None,
) -> Repair:
    """Turn a sentence of feedback into an edit, and apply it.

    Without feedback, the lessons in `memory` stand in for it, or else the faulty step `at`.
    `model` is a corrector, a `LocalModel`, a `ChatModel`, or a model's name or folder.
    Only edits of the kinds in `allow`, whose result passes `accept`, and that touch `at` are
    proposed, and none below `min_confidence`. `top` counts the repair and its alternatives.
    """
    if feedback is None and at is None and memory is None:
        raise UsageError("a repair needs feedback, a step to repair at, or a memory")
    if feedback is not None and not (isinstance(feedback, str) and feedback.strip()):
        raise UsageError("the feedback must be a sentence that says what is wrong")
    if top < 1:
        raise UsageError(f"top must be at least 1, not {top}")
    check_shared_options(memory, min_confidence)
    script, model = as_script(script), loaded(model)
    if at is not None:
        check_names(at)
        at = script.step(at).number
    corrector = as_corrector(model)
    proposals: Iterable[Sourced]
    if feedback is not None:
        proposals = ((each, None) for each in proposals_in(corrector(script, feedback)))
        usual = getattr(corrector, "min_confidence", 0)
    elif memory is not None:
        proposals, usual = recall.recall(script, memory, corrector), recall.MIN_CONFIDENCE
    else:
        assert at is not None
        proposals, usual = ((each, None) for each in proposals_at(script, at, model)), 0
    wishes = Wishes(chosen_kinds(allow), accept, at)
    return choose(
        script, proposals, wishes, top, usual if min_confidence is None else min_confidence
    )


def check_shared_options(memory: object, min_confidence: float | None) -> None:
    if not isinstance(memory, Memory | None):
        raise UsageError(f"memory must be a gr.Memory, not {memory!r}")
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise UsageError(f"min_confidence must be from 0 to 1, not {min_confidence}")


def proposals_at(script: Script, number: int, model: ModelLike) -> Iterator[Proposal]:
    """From a location alone. A generator backtracks; a corrector is told only where to look."""
    if isinstance(model, LocalModel | ChatModel):
        return proposals_in(backtrack(script, number, model).edit)
    if isinstance(model, BuiltinCorrector):
        return model._proposals_at(script, number)
    return proposals_in(as_corrector(model)(script, f"Something is wrong at step {number}."))
