"""Repairing a script from feedback, with any corrector."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from graphrepair.correct.builtin import BuiltinCorrector
from graphrepair.correct.protocol import Corrector, Proposal
from graphrepair.edits.apply import run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.errors import EditError, ModelError, ParseError, UsageError
from graphrepair.files import PathLike
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script


@dataclass(frozen=True)
class Repair:
    """An edit and its result. When none is proposed, `edit` is None and `script` is the input."""

    edit: Edit | Patch | None
    script: Script
    confidence: float | None
    alternatives: tuple[Repair, ...] = ()

    def __bool__(self) -> bool:
        return self.edit is not None


def repair(
    script: ScriptLike,
    feedback: str,
    *,
    model: Corrector | PathLike | None = None,
    allow: Iterable[str] | None = None,
    accept: Callable[[Script], bool] | None = None,
    top: int = 3,
) -> Repair:
    """Turn a sentence of feedback into an edit, and apply it.

    `model` is a corrector, or a folder that `train` wrote. Only edits of the kinds in `allow`
    whose result passes `accept` are proposed. `top` counts the repair and its alternatives.
    """
    if not isinstance(feedback, str) or not feedback.strip():
        raise UsageError("the feedback must be a sentence that says what is wrong")
    if top < 1:
        raise UsageError(f"top must be at least 1, not {top}")
    script, kinds = as_script(script), chosen_kinds(allow)
    proposals = _proposals(as_corrector(model)(script, feedback))
    repairs = _distinct_repairs(script, proposals, kinds)
    best = list(islice((each for each in repairs if accept is None or accept(each.script)), top))
    return replace(best[0], alternatives=tuple(best[1:])) if best else Repair(None, script, None)


@cache
def _shipped_corrector() -> Corrector:
    return BuiltinCorrector()


def as_corrector(model: Corrector | PathLike | None) -> Corrector:
    if model is None:
        return _shipped_corrector()
    if isinstance(model, str | os.PathLike):
        return BuiltinCorrector(model)
    if not callable(model):
        raise UsageError(f"a model is a folder or a callable, not {model!r}")
    return model


def _proposals(answer: object) -> Iterator[Proposal]:
    single = isinstance(answer, str | Patch | Mapping) or not isinstance(answer, Iterable)
    for each in [answer] if single else answer:  # type: ignore[attr-defined]
        if each is not None:
            yield each if isinstance(each, Proposal) else Proposal(each)


def _distinct_repairs(
    script: Script, proposals: Iterable[Proposal], kinds: list[str]
) -> Iterator[Repair]:
    seen, applied, failure = {script}, False, None
    for proposal in proposals:
        try:
            patch, draft = run(script, proposal.edit)
        except (ParseError, EditError, UsageError) as error:
            failure = failure or error
            continue
        applied = True
        if all(edit.kind in kinds for edit in patch) and (result := draft.finish()) not in seen:
            seen.add(result)
            yield Repair(patch[0] if len(patch) == 1 else patch, result, proposal.confidence)
    if failure and not applied:
        raise ModelError(f"the model proposed no edit that applies: {failure}") from failure
