"""proScript records, which give one script twice, under two numberings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from graphrepair.errors import InvalidScriptError, ParseError, located
from graphrepair.formats.json_text import json_document
from graphrepair.formats.proscript_text import flat_text, read_proscript_text, write_proscript_text
from graphrepair.script.outline import Outline
from graphrepair.script.parts import StepId
from graphrepair.script.script import Script

_GENERATED = "flatten_output_for_script_generation"
_PROMPT = "flatten_input_for_script_generation"
_SHUFFLED_STEPS = "flatten_input_for_edge_prediction"
_SHUFFLED_EDGES = "flatten_output_for_edge_prediction"
_EDGES = "gold_edges_for_prediction"
_DERIVED = {"scenario", "events", "events_minutes"}
_DERIVED |= {_GENERATED, _PROMPT, _SHUFFLED_STEPS, _SHUFFLED_EDGES, _EDGES}
_EVENT_KEY = re.compile("[0-9]{1,18}")
_PLACEHOLDER = "NONE"  # Stands in `events` for the first step, "decided to <scenario>".


@dataclass(frozen=True)
class _Source:
    record: Mapping[str, Any]


def is_proscript_record(record: Mapping[str, Any]) -> bool:
    return _GENERATED in record or ("events" in record and "steps" not in record)


def _field(record: Mapping[str, Any], name: str, kind: type, default: Any) -> Any:
    value = record.get(name)
    if value is not None and not isinstance(value, kind):
        raise InvalidScriptError(f'"{name}" has the wrong type for a proScript record')
    return default if value is None else value


def read_proscript(record: Mapping[str, Any]) -> Outline:
    if record.get(_GENERATED) is not None:
        with located(_GENERATED):
            outline = read_proscript_text(_field(record, _GENERATED, str, ""))
    else:
        outline = Outline(texts=dict(event_texts(record).items()))
        outline.check_size()
        for edge in _field(record, _EDGES, list, []):
            if len(ends := str(edge).split("->")) != 2:
                raise InvalidScriptError(f'an edge must look like "0->1", not {edge!r}')
            outline.add_edge(ends[0].strip(), ends[1].strip())
    outline.goal = _field(record, "scenario", str, None)
    outline.attrs = {name: value for name, value in record.items() if name not in _DERIVED}
    outline.layout = _Source(record)
    return outline


def event_texts(record: Mapping[str, Any]) -> dict[StepId, str]:
    """The steps under the numbering of `events` and edge prediction, placeholder filled in."""
    texts: dict[StepId, str] = {}
    for key, text in _field(record, "events", dict, {}).items():
        if not isinstance(text, str):
            raise InvalidScriptError(f"event {key} must be text, not {text!r}")
        texts[key] = f"decided to {record.get('scenario')}" if text == _PLACEHOLDER else text
    shuffled = read_proscript_text(_field(record, _SHUFFLED_STEPS, str, ""))
    return texts | {str(key).removeprefix("step"): text for key, text in shuffled.texts.items()}


def write_proscript(script: Script) -> str:
    source = script._layout.record if isinstance(script._layout, _Source) else None
    if source is None:
        record = _record(script, {step.id: step.number for step in script.steps})
        names = ["scenario", "events", _EDGES, *([_GENERATED] if _flattens(script) else [])]
        attrs = {name: value for name, value in script.attrs.items() if name not in _DERIVED}
        return json_document({name: record[name] for name in names} | attrs, spread="events")
    original = read_proscript(source)
    texts = {step.id: step.text for step in script.steps}
    if original.texts == texts and original.edges.keys() == script.edges.keys():
        return json_document(source, spread="events")
    return json_document(_updated(source, original, script), spread="events")


def _flattens(script: Script) -> bool:
    with suppress(ParseError):
        texts = read_proscript_text(write_proscript_text(script)).texts
        return list(texts.values()) == [step.text for step in script.steps]
    return False


def _record(script: Script, keys: Mapping[StepId, int]) -> dict[str, Any]:
    events = dict(sorted((keys[step.id], step.text) for step in script.steps))
    edges = sorted((keys[source], keys[target]) for source, target in script.edges)
    return {
        "scenario": script.goal,
        "events": {str(key): text for key, text in events.items()},
        _EDGES: [f"{source}->{target}" for source, target in edges],
        _GENERATED: write_proscript_text(script).removesuffix("\n"),
        _SHUFFLED_STEPS: flat_text(events, []),
        _SHUFFLED_EDGES: flat_text({}, edges),
    }


def _updated(source: Mapping[str, Any], original: Outline, script: Script) -> dict[str, Any]:
    """`source` with every field that tells of the steps brought up to date."""
    old_events = event_texts(source)
    keys = _event_keys(old_events, original, script)
    fresh = _record(script, keys)
    for key, text in _field(source, "events", dict, {}).items():
        if text == _PLACEHOLDER and fresh["events"].get(key) == old_events[key]:
            fresh["events"][key] = _PLACEHOLDER
    minutes = _field(source, "events_minutes", dict, {})
    fresh["events_minutes"] = {key: minutes[key] for key in minutes if key in fresh["events"]}
    prompt = _field(source, _PROMPT, str, "")
    fresh[_PROMPT] = re.sub(r"(?<!\d)\d++(?= steps\?$)", str(len(script)), prompt)
    needed = {} if _GENERATED in source else {_EDGES: fresh[_EDGES]}
    return {name: fresh.get(name, value) for name, value in source.items()} | needed


def _event_keys(
    events: Mapping[StepId, str], original: Outline, script: Script
) -> dict[StepId, int]:
    """Surviving steps keep their key in `events`, and new steps take the next ones."""
    if original.texts == events:
        return {step.id: step.number for step in script.steps}
    numbered = {
        int(str(key)): text for key, text in events.items() if _EVENT_KEY.fullmatch(str(key))
    }
    unused: dict[str | None, list[int]] = defaultdict(list)
    for key, text in reversed(numbered.items()):
        unused[text].append(key)
    spare = count(max(numbered, default=-1) + 1)
    return {
        step.id: keys.pop() if (keys := unused[original.texts.get(step.id)]) else next(spare)
        for step in script.steps
    }
