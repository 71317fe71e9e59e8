"""Joining predictions, or a second system's records, to gold records: by id, else by line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from graphrepair.errors import GraphRepairError, UsageError
from graphrepair.formats.batches import is_batch, parse_batch
from graphrepair.formats.json_text import looks_like_json, parse_json
from graphrepair.formats.records import ANSWER_FIELDS, Record

_SCRIPT_FIELDS = ("steps", "events", "flatten_output_for_script_generation")


def matching_order(ours: Sequence[object], theirs: Sequence[object], what: str) -> list[int]:
    """For each of our ids, the index of its partner. With no ids on one side, lines pair up."""
    if len(ours) != len(theirs):
        raise UsageError(f"there are {len(ours)} records, but {len(theirs)} {what}")
    no_ids = any(all(key is None for key in side) for side in (ours, theirs))
    if no_ids or list(ours) == list(theirs):
        return list(range(len(ours)))
    for side, name in ((ours, "records"), (theirs, what)):
        if None in side:
            raise UsageError(
                f"number {side.index(None) + 1} of the {name} has no id, but others do"
            )
        key, copies = Counter(map(str, side)).most_common(1)[0]
        if copies > 1:
            raise UsageError(f"the id {key} stands {copies} times among the {name}")
    index = {str(key): position for position, key in enumerate(theirs)}
    if missing := [key for key in ours if str(key) not in index]:
        raise UsageError(
            f"the id {missing[0]} is not among the {what} ({len(missing)} are missing)"
        )
    return [index[str(key)] for key in ours]


def join(records: Sequence[Record], predictions: Iterable[object], scripts: bool) -> list[Record]:
    if isinstance(predictions, str | bytes | Mapping):
        raise UsageError("predictions must be a list, with one entry for each record")
    given = list(predictions)
    ids = [each.get("id") if isinstance(each, Mapping) else None for each in given]
    order = matching_order([record.id for record in records], ids, "predictions")
    return [
        record.with_answer(_answer(given[index], scripts))
        for record, index in zip(records, order, strict=True)
    ]


def _answer(prediction: object, scripts: bool) -> Mapping[str, object]:
    if not isinstance(prediction, Mapping):
        return {"prediction": prediction}
    if answer := {name: prediction[name] for name in ANSWER_FIELDS if name in prediction}:
        return answer
    if scripts and "script" in prediction:
        return {"prediction": prediction["script"]}
    if "kind" in prediction or any(name in prediction for name in _SCRIPT_FIELDS):
        return {"prediction": {name: value for name, value in prediction.items() if name != "id"}}
    # Never "edit" or "expected": a file that carries the gold along would score it as itself.
    return {}


def parse_predictions(text: str, name: str) -> list[object]:
    """A JSON array, a table with a "prediction" column, or one prediction a line."""
    if not looks_like_json(text) and is_batch(text):
        return [record.fields for record in parse_batch(text, name)]
    if text.lstrip().startswith("[") and isinstance(whole := _json_or_text(text), list):
        return whole
    lines = [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []
    if lines and all(line.startswith(("{", '"', "null")) for line in lines if line):
        return [_json_or_text(line) for line in lines if line]
    # In plain text a blank line is a record that got no answer.
    return [_json_or_text(line) if line else {} for line in lines]


def _json_or_text(line: str) -> object:
    try:
        return parse_json(line)
    except GraphRepairError:
        return line
