"""Edits as JSON, with a schema, so that an agent can call them as a tool."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from graphrepair.edits.base import Edit
from graphrepair.edits.kinds import KINDS
from graphrepair.edits.locations import LOCATIONS, Location
from graphrepair.edits.references import Named
from graphrepair.errors import UsageError

_OPTIONAL = "attrs"
_FIELD_SCHEMAS: dict[str, dict[str, Any]] = {
    "text": {"type": "string"},
    "place": {"$ref": "#/$defs/place"},
    "attrs": {"type": "object"},
}


def edit_to_json(edit: Edit | Location) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": edit.kind}
    for name, value in vars(edit).items():
        if isinstance(value, Location):
            data[name] = edit_to_json(value)
        elif isinstance(value, Named):
            data[name] = asdict(value)
        elif name != _OPTIONAL:
            data[name] = value
        elif value:
            data[name] = dict(value)
    return data


def edit_from_json(data: Mapping[str, Any]) -> Edit:
    edit: Edit = _build(data, KINDS, "an edit")
    return edit


def _build(data: object, classes: Mapping[str, Any], what: str) -> Any:
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(kind, str) or kind not in classes:
        raise UsageError(f'{what} is an object whose "kind" is one of: {", ".join(classes)}')
    names = [field.name for field in fields(classes[kind])]
    if missing := [name for name in names if name not in data and name != _OPTIONAL]:
        raise UsageError(f'"{kind}" needs the field "{missing[0]}"')
    if unknown := [name for name in data if name not in (*names, "kind")]:
        raise UsageError(f'"{kind}" has no field "{unknown[0]}"')
    return classes[kind](**{name: _field(name, data[name]) for name in names if name in data})


def _field(name: str, value: object) -> object:
    match name, value:
        case "place", _:
            return _build(value, LOCATIONS, "a place")
        case "attrs", _ if not isinstance(value, Mapping):
            raise UsageError('"attrs" must be an object')
        case "step" | "first" | "second", {"number": int(number), "text": str(text)}:
            return Named(number, text)
    return value


def edit_schema() -> dict[str, Any]:
    """The JSON Schema of `Edit.to_json()`, which `Edit.from_json()` and `apply` accept."""
    number = {"type": "integer", "minimum": 0}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "graphrepair edit",
        "type": "object",
        "anyOf": [_class_schema(edit) for edit in KINDS.values()],
        "$defs": {
            "place": {"anyOf": [_class_schema(location) for location in LOCATIONS.values()]},
            "step": {
                "description": "A step's number, its text, or both.",
                "anyOf": [
                    number,
                    {"type": "string"},
                    _object_schema({"number": number, "text": {"type": "string"}}),
                ],
            },
        },
    }


def _class_schema(cls: Any) -> dict[str, Any]:
    properties = {
        field.name: dict(_FIELD_SCHEMAS.get(field.name, {"$ref": "#/$defs/step"}))
        for field in fields(cls)
    }
    return {
        "description": cls.__doc__,
        **_object_schema({"kind": {"const": cls.kind}} | properties),
    }


def _object_schema(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name != _OPTIONAL],
        "additionalProperties": False,
    }
