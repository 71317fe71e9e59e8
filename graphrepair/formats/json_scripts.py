"""The `json` format, which can hold any script."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from graphrepair.errors import InvalidScriptError
from graphrepair.formats.json_text import json_document, json_line
from graphrepair.limits import enforce
from graphrepair.script.numbering import Numbering, made_up_id
from graphrepair.script.outline import Outline
from graphrepair.script.parts import Attributes, Cluster, Step, StepId, fold_clusters, freeze
from graphrepair.script.script import Script
from graphrepair.script.trees import fold_trees

# Any other field is an attribute. One that has such a name itself is nested under "attrs".
_SCRIPT_FIELDS = ("goal", "steps", "edges", "clusters", "attrs")
_STEP_FIELDS = ("text", "id", "number", "attrs")

Names = Mapping[str, StepId]


def _shown(value: object) -> str:
    text = repr(value) if not isinstance(value, str | list | dict | None) else json_line(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _expect(value: Any, kinds: Any, what: str) -> Any:
    if not isinstance(value, kinds) or isinstance(value, bool):
        raise InvalidScriptError(f"{what}, not {_shown(value)}")
    return value


def _attributes(fields: Mapping[str, Any], reserved: tuple[str, ...]) -> Attributes:
    nested = _expect(fields.get("attrs", {}), Mapping, '"attrs" must be an object')
    return {name: value for name, value in fields.items() if name not in reserved} | dict(nested)


def read_json_script(data: Mapping[str, Any]) -> Outline:
    goal = _expect(data.get("goal"), str | None, '"goal" must be text')
    outline = Outline(goal, attrs=_attributes(data, _SCRIPT_FIELDS))
    steps = _expect(
        data.get("steps"), list | tuple | Mapping, '"steps" must be a list or an object'
    )
    enforce("steps", len(steps), "this script has")
    names = (
        _read_keyed(steps, outline) if isinstance(steps, Mapping) else _read_listed(steps, outline)
    )
    if data.get("edges") is None:
        outline.chain()
    else:
        edges = _expect(data["edges"], list | tuple, '"edges" must be a list')
        enforce("edges", len(edges), "this script has")
        for edge in edges:
            _read_edge(edge, names, outline)
    outline.clusters = _read_clusters(data, names)
    return outline


def _step_fields(step: Any, name: object) -> Mapping[str, Any]:
    fields = step if isinstance(step, Mapping) else {"text": step}
    _expect(fields.get("text"), str, f'step {name} must be text, or an object with "text"')
    return fields


def _read_keyed(steps: Mapping[Any, Any], outline: Outline) -> Names:
    for key, step in steps.items():
        fields = _step_fields(step, key)
        outline.add_step(key, fields["text"], _attributes(fields, ("text", "attrs")))
    return {str(key): key for key in steps}


def _read_listed(steps: list[Any], outline: Outline) -> Names:
    every = [_step_fields(step, position) for position, step in enumerate(steps, 1)]
    given = {str(fields["id"]) for fields in every if "id" in fields}
    outline.made_up_ids = not given
    names: dict[str, StepId] = {}
    for position, fields in enumerate(every, 1):
        spare = made_up_id(position)
        while spare in given:
            spare += "_"
        step_id = _expect(fields.get("id", spare), str | int, "an id must be text or an integer")
        number = _expect(fields.get("number", position), int, "a step's number must be an integer")
        if not 0 <= number < 10**18:
            raise InvalidScriptError(
                f"a step's number cannot be negative or huge: {_shown(number)}"
            )
        outline.add_step(step_id, fields["text"], _attributes(fields, _STEP_FIELDS), number)
        names[str(position)] = step_id
    # An edge gives a position, but an id that cannot be taken for one is clear enough.
    return {key: key for key in given if not key.isdigit() and key in outline.texts} | names


def _read_edge(edge: Any, names: Names, outline: Outline) -> None:
    if isinstance(edge, list):  # A data frame writes whole numbers as 1.0.
        edge = [int(end) if isinstance(end, float) and end.is_integer() else end for end in edge]
    match edge:
        case [int() | str(), int() | str()] | [int() | str(), int() | str(), {}]:
            if unknown := [end for end in edge[:2] if str(end) not in names]:
                outline.add_fault(
                    f"the edge {_shown(list(edge))} names the unknown step {_shown(unknown[0])}"
                )
            else:
                outline.add_edge(names[str(edge[0])], names[str(edge[1])], *edge[2:])
        case _:
            outline.add_fault(f"an edge must be a pair of steps, not {_shown(edge)}")


def _read_clusters(data: Mapping[str, Any], names: Names) -> tuple[Cluster, ...]:
    def inside(holder: Any) -> list[Any]:
        _expect(holder, Mapping, "a cluster must be an object")
        return list(_expect(holder.get("clusters", []), list, '"clusters" must be a list'))

    def read(cluster: Mapping[str, Any], inner: list[Cluster]) -> Cluster:
        steps = _expect(cluster.get("steps", []), list, 'a cluster\'s "steps" must be a list')
        for step in steps:
            if not isinstance(step, int | str) or str(step) not in names:
                raise InvalidScriptError(f"a cluster names the unknown step {_shown(step)}")
        return Cluster(
            _expect(cluster.get("name"), str | None, "a cluster's name must be text"),
            tuple(names[str(step)] for step in steps),
            freeze(_attributes(cluster, ("name", "steps", "clusters", "attrs"))),
            tuple(inner),
        )

    return tuple(fold_trees(inside(data), inside, read))


def _fields(attrs: Attributes, reserved: tuple[str, ...]) -> dict[str, Any]:
    nested = {name: value for name, value in attrs.items() if name in reserved}
    flat = {str(name): value for name, value in attrs.items() if name not in reserved}
    return flat | {"attrs": nested} if nested else flat


def _step_data(step: Step, extra: dict[str, Any]) -> str | dict[str, Any]:
    return {"text": step.text, **extra} if extra else step.text


def script_to_data(script: Script) -> dict[str, Any]:
    names: dict[StepId, Hashable]
    steps: object
    if script._numbering is Numbering.IDS:
        names = {s.id: s.number if str(s.id) == str(s.number) else s.id for s in script.steps}
        steps = {str(s.id): _step_data(s, _fields(s.attrs, ("text", "attrs"))) for s in script}
    else:
        names = {step.id: position for position, step in enumerate(script.steps, 1)}
        steps = _listed_steps(script)
    data: dict[str, Any] = {"goal": script.goal} if script.goal is not None else {}
    data["steps"] = steps
    data["edges"] = [
        [names[source], names[target], *([dict(attrs)] if attrs else [])]
        for (source, target), attrs in sorted(
            script.edges.items(), key=lambda item: [script._slots[end] for end in item[0]]
        )
    ]
    if script.clusters:
        data["clusters"] = fold_clusters(script.clusters, partial(_cluster_data, names))
    return data | _fields(script.attrs, _SCRIPT_FIELDS)


def _listed_steps(script: Script) -> list[str | dict[str, Any]]:
    positions = list(enumerate(script.steps, 1))
    ids_say_nothing = (
        script._made_up_ids
        or all(step.id == step.text for step in script.steps)
        or all(step.id == made_up_id(position) for position, step in positions)
    )
    steps = []
    for position, step in positions:
        extra: dict[str, Any] = {}
        if not ids_say_nothing:
            extra["id"] = step.id if type(step.id) is int else str(step.id)
        if step.number != position:
            extra["number"] = step.number
        steps.append(_step_data(step, extra | _fields(step.attrs, _STEP_FIELDS)))
    return steps


def _cluster_data(
    names: Mapping[StepId, Hashable], cluster: Cluster, nested: list[dict[str, Any]]
) -> dict[str, Any]:
    data = {"name": cluster.name, "steps": [names[step] for step in cluster.steps]}
    attrs = {"attrs": dict(cluster.attrs)} if cluster.attrs else {}
    return {**data, **attrs, **({"clusters": nested} if nested else {})}


def write_json(script: Script) -> str:
    return json_document(script_to_data(script), spread="steps")
