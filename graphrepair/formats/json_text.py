"""JSON text in and out, with our errors."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from graphrepair.errors import FormatError, InvalidScriptError, LimitError, ParseError
from graphrepair.script.text import escape_unprintable, quote

_OPENING = re.compile(r"""\s*+(\{|\[\s*+([\[{"“']|\]\s*+\Z))""")
_MISTAKES = {
    "/": "it cannot hold comments",
    **dict.fromkeys("“”‘’'", 'it needs straight double quotes, "'),
    "\xa0": "this is a no-break space; use a plain one",
}


def looks_like_json(text: str) -> bool:
    """True for an object or an array of data, but not for a check box such as "[ ] mow"."""
    return _OPENING.match(text) is not None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidScriptError(f"the key {quote(name)} stands twice in one JSON object")
        fields[name] = value
    return fields


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ParseError(f"not valid JSON ({json_cause(error)})", text, error.pos) from None
    except InvalidScriptError:
        raise
    except (RecursionError, ValueError):
        raise LimitError("this JSON is nested too deeply, or has too long a number") from None


def json_cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if found in ("]", "}") and error.doc[: error.pos].rstrip().endswith(","):
        return "remove the comma before this bracket"
    return _MISTAKES.get(found, error.msg.removesuffix(" at").removesuffix(" starting").lower())


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return value.tolist()
    raise TypeError(f"{type(value).__name__} is not JSON data")


def json_line(value: Any) -> str:
    try:
        return escape_unprintable(json.dumps(value, ensure_ascii=False, default=_plain))
    except (TypeError, ValueError, RecursionError) as error:
        raise FormatError(f"cannot write an attribute as JSON: {error}") from None


def json_document(fields: Mapping[str, Any], spread: str) -> str:
    """One field a line, and one item a line within the field `spread`."""
    lines = []
    for name, value in fields.items():
        written = json_line(value)
        if name == spread and value:
            items = (
                [f"{json_line(key)}: {json_line(item)}" for key, item in value.items()]
                if isinstance(value, Mapping)
                else [json_line(item) for item in value]
            )
            written = f"{written[0]}\n    " + ",\n    ".join(items) + f"\n  {written[-1]}"
        lines.append(f"  {json_line(name)}: {written}")
    return "{\n" + ",\n".join(lines) + "\n}\n"
