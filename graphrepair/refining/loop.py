"""Self-Refine (Madaan et al. 2023): complain, edit, apply, and again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from graphrepair.correct.builtin import BuiltinCorrector
from graphrepair.correct.loading import ModelLike, as_corrector, loaded
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.errors import UsageError
from graphrepair.memory.memory import Memory
from graphrepair.models.chat import ChatModel
from graphrepair.models.local import LocalModel
from graphrepair.refining.choosing import Repair, Wishes, choose
from graphrepair.refining.critics import Complaint, Critic, Round, self_critique, with_history
from graphrepair.refining.finding import MIN_CONFIDENCE, Finding, find, judged
from graphrepair.refining.repair import check_shared_options, repair
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script

ROUNDS = 4

Stop = Literal["no complaint", "low confidence", "seen before", "out of rounds"]
# The feedback and the repair of one round, or None when there is no complaint.
Attempt = Callable[[Script, Sequence[Round]], tuple[str | None, Repair] | None]


@dataclass(frozen=True)
class Refinement:
    """The final script, the rounds that led to it, and why there was no other."""

    script: Script
    rounds: tuple[Round, ...]
    stopped: Stop

    @property
    def trail(self) -> tuple[Edit | Patch, ...]:
        """Applied one after another to the input, these give `script`."""
        return tuple(each.edit for each in self.rounds)

    def __bool__(self) -> bool:
        return bool(self.rounds)


def refine(
    script: ScriptLike,
    *,
    critic: Critic | Literal["finder", "model"] | None = None,
    memory: Memory | None = None,
    model: ModelLike = None,
    rounds: int = ROUNDS,
    allow: Iterable[str] | None = None,
    accept: Callable[[Script], bool] | None = None,
    min_confidence: float | None = None,
) -> Refinement:
    """Repair a script until nothing more is found wrong with it.

    Complaints come from `memory` or from `critic`: "finder", "model" (a generator's own), or a
    function of the script, and of the rounds so far if it takes them. The default is "model"
    when `model` is a generator, else "finder". The other arguments are those of `repair`.
    """
    if rounds < 1:
        raise UsageError(f"rounds must be at least 1, not {rounds}")
    check_shared_options(memory, min_confidence)
    wishes = Wishes(chosen_kinds(allow), accept, None)
    attempt = _attempt(critic, memory, loaded(model), wishes, min_confidence)
    current = as_script(script)
    history: tuple[Round, ...] = ()
    while len(history) < rounds:
        if (answer := attempt(current, history)) is None:
            return Refinement(current, history, "no complaint")
        feedback, result = answer
        if result.edit is None:
            return Refinement(current, history, "low confidence")
        if any(result.script == earlier.script for earlier in history):
            return Refinement(current, history, "seen before")
        history += (Round(current, feedback, result.edit, result.confidence, result.lesson),)
        current = result.script
    return Refinement(current, history, "out of rounds")


def _attempt(
    critic: Critic | str | None,
    memory: Memory | None,
    model: ModelLike,
    wishes: Wishes,
    min_confidence: float | None,
) -> Attempt:
    repaired = partial(
        repair, allow=wishes.kinds, accept=wishes.accept, top=1, min_confidence=min_confidence
    )

    def from_memory(script: Script, _: Sequence[Round]) -> tuple[str | None, Repair] | None:
        result = repaired(script, memory=memory, model=model)
        if result.lesson is None:
            return (None, result) if result.alternatives else None
        return result.lesson.feedback, result

    def unprompted(script: Script, _: Sequence[Round]) -> tuple[str | None, Repair] | None:
        """The finder's own edit, whose confidence also counts the chance that nothing is wrong."""
        assert isinstance(model, BuiltinCorrector)
        beliefs = model._beliefs(script, None)
        least = MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not judged(script, beliefs, min(least, MIN_CONFIDENCE)):
            return None
        proposals = ((each, None) for each in model._proposals(script, None, beliefs))
        return None, choose(script, proposals, wishes, 1, least)

    def from_critic(script: Script, history: Sequence[Round]) -> tuple[str | None, Repair] | None:
        complaint = complain(script, history)
        if isinstance(complaint, Finding):
            complaint = complaint.step
        if type(complaint) is int:
            return None, repaired(script, at=complaint, model=model)
        if not isinstance(complaint, str | None):
            raise UsageError(f"a critic gives feedback, a step's number or None, not {complaint!r}")
        if complaint is None or not complaint.strip():
            return None
        corrector = as_corrector(model, [str(each) for each in history])
        return complaint, repaired(script, complaint, model=corrector)

    if memory is not None:
        if critic is not None:
            raise UsageError("give a critic or a memory, not both")
        return from_memory
    if critic in (None, "finder") and isinstance(model, BuiltinCorrector):
        return unprompted
    complain = _as_critic(critic, model)
    return from_critic


def _as_critic(
    critic: Critic | str | None, model: ModelLike
) -> Callable[[Script, Sequence[Round]], Complaint]:
    if callable(critic):
        return with_history(critic)
    if critic in (None, "model") and isinstance(model, LocalModel | ChatModel):
        return partial(self_critique, model)
    if critic in (None, "finder"):
        return lambda script, _: find(script)
    if critic == "model":
        raise UsageError('the critic "model" needs a generator: a transformers or a chat model')
    raise UsageError(f'a critic is "finder", "model" or a function, not {critic!r}')
