"""A chat model as a corrector: it is asked for JSON, and asked again when the edit fails."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from graphrepair.correct.prompts import briefing
from graphrepair.edits.apply import run
from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Before
from graphrepair.errors import EditError, UnusableReplyError, UsageError
from graphrepair.models.chat import ChatModel
from graphrepair.script.script import Script

_MOST_ASKS = 3
# One flat object, since strict schemas forbid a union at the root, and small models prefer it.
_ACTIONS = {
    "insert_after": 'adds a step with "text" after "step"',
    "insert_before": 'adds a step with "text" before "step"',
    "remove": 'drops "step"',
    "reorder": 'exchanges "step" and "other_step"',
    "order": 'puts "step" before "other_step", where they had no order',
    "unorder": 'lets the adjacent "step" and "other_step" happen in either order',
    "move_after": 'moves "step" to just after "other_step"',
    "move_before": 'moves "step" to just before "other_step"',
    "reword": 'gives "step" the new "text"',
    "none": "changes nothing: the feedback is praise, off topic, or met already",
}
_INSTRUCTIONS = (
    "You repair a script with the one edit that the feedback asks for. Answer with a JSON object "
    'with the fields "action", "step", "other_step" and "text". Steps are numbers, a new text is a '
    "short imperative, and a field that the action does not use is null. The actions:\n"
    + "\n".join(f"{action}: {meaning}" for action, meaning in _ACTIONS.items())
)


@dataclass(frozen=True)
class ChatCorrector:
    model: ChatModel
    history: Sequence[str] = ()

    def __call__(self, script: Script, feedback: str, /) -> Edit | None:
        messages = [
            {"role": "system", "content": _INSTRUCTIONS},
            {"role": "user", "content": briefing(script, feedback, self.history)},
        ]
        for _ in range(_MOST_ASKS):
            text = self.model._reply(messages, schema=_schema(script))
            try:
                if (edit := _edit(_object_in(text))) is not None:
                    run(script, edit)
                return edit
            except (EditError, UsageError) as error:
                problem = str(error)
            messages += [
                {"role": "assistant", "content": text},
                {"role": "user", "content": f"That failed: {problem}. Answer again, in JSON."},
            ]
        raise UnusableReplyError(f"the model gave no usable edit in {_MOST_ASKS} tries: {problem}")


def _schema(script: Script) -> dict[str, Any]:
    step = {"type": ["integer", "null"], "enum": [*(each.number for each in script), None]}
    properties = {
        "action": {"type": "string", "enum": list(_ACTIONS)},
        "step": step,
        "other_step": step,
        "text": {"type": ["string", "null"]},
    }
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _object_in(text: str) -> dict[str, Any]:
    """A server that ignores the schema may put a fence or chatter around the object."""
    answer = text.rpartition("</think>")[2]
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(answer, answer.index("{"))[0]
    except (ValueError, RecursionError):
        raise UsageError("the reply holds no JSON object") from None
    return found


def _edit(answer: dict[str, Any]) -> Edit | None:
    def field(name: str, kind: type = int) -> Any:
        value = answer.get(name)
        if type(value) is not kind or not str(value).strip():
            raise UsageError(f'"{name}" must be {"a step number" if kind is int else "a text"}')
        return value

    action = field("action", str)
    if action not in _ACTIONS:
        raise UsageError(f'"action" must be one of {", ".join(_ACTIONS)}')
    kind, _, side = action.partition("_")
    beside = After if side == "after" else Before
    match kind:
        case "none":
            return None
        case "insert":
            return Insert(field("text", str), beside(field("step")))
        case "move":
            return Move(field("step"), beside(field("other_step")))
        case "reword":
            return Reword(field("step"), field("text", str))
        case "remove":
            return Remove(field("step"))
    pair = field("step"), field("other_step")
    return Reorder(*pair) if kind == "reorder" else (Order if kind == "order" else Unorder)(*pair)
