"""Finding a script's first wrong step, without feedback."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from graphrepair.correct.builtin import Beliefs, BuiltinCorrector
from graphrepair.correct.candidates import NOTHING
from graphrepair.correct.loading import loaded
from graphrepair.errors import UnusableReplyError, UsageError
from graphrepair.files import PathLike
from graphrepair.models.chat import ChatModel
from graphrepair.models.local import LocalModel
from graphrepair.refining.questioning import Method, ask_generator
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script

MIN_CONFIDENCE = 0.7
_NEARLY_AS_LIKELY = 0.9


@dataclass(frozen=True)
class Finding:
    """A step's number, or None, and the probability that this answer is right. False for None."""

    step: int | None
    confidence: float | None = None

    def __bool__(self) -> bool:
        return self.step is not None


class Finder(Protocol):
    """Any callable that gives the number of the first wrong step, None, or a `Finding`."""

    def __call__(self, script: Script, /) -> Finding | int | None: ...


def find(
    script: ScriptLike,
    *,
    model: Finder | LocalModel | ChatModel | BuiltinCorrector | PathLike | None = None,
    method: Method | None = None,
    min_confidence: float | None = None,
) -> Finding:
    """The first wrong step, if any. Next to a missing step, either neighbour may be named.

    `method` is how a generator is asked: "trace" (the default), "step" or "reasoning". With it,
    a plain callable is taken as a `Generator`; without it, as a `Finder`.
    """
    script, finder = as_script(script), loaded(model)  # type: ignore[arg-type]
    if isinstance(finder, BuiltinCorrector):
        if method:
            raise UsageError("a method is a way to ask a generator; name one as the model")
        return judged(script, finder._beliefs(script, None), min_confidence)
    if method or isinstance(finder, LocalModel | ChatModel):
        found = Finding(*ask_generator(script, finder, method or "trace"))  # type: ignore[arg-type]
    else:
        found = _checked(script, finder(script))  # type: ignore[call-arg]
    if found and found.confidence is not None and found.confidence < (min_confidence or 0):
        return Finding(None, 1 - found.confidence)
    return found


def judged(script: Script, beliefs: Beliefs, min_confidence: float | None = None) -> Finding:
    """A step is as suspect as all the edits that touch it."""
    suspicion = [0.0] * len(script)
    for candidate, probability in beliefs.items():
        for slot in candidate.slots:
            suspicion[slot] += probability
    highest = max(suspicion, default=0)
    if not script.steps or highest < (MIN_CONFIDENCE if min_confidence is None else min_confidence):
        return Finding(None, beliefs[NOTHING])
    # Both steps of a swapped pair are suspect, and the earlier is the first mistake.
    slot = next(s for s, each in enumerate(suspicion) if each >= _NEARLY_AS_LIKELY * highest)
    return Finding(script._sequence[slot].number, min(suspicion[slot], 1.0))


def _checked(script: Script, answer: object) -> Finding:
    step = answer.step if isinstance(answer, Finding) else answer
    if step is not None and (type(step) is not int or step not in {s.number for s in script}):
        raise UnusableReplyError(f"the finder named {step!r}, which is no step's number")
    return answer if isinstance(answer, Finding) else Finding(step)
