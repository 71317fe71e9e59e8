"""Joining predictions, or a second system's records, to gold records: by id, else by line."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from graphrepair.batching.scratch import Spool, scratch_database
from graphrepair.errors import UsageError
from graphrepair.formats.records import ANSWER_FIELDS, Record
from graphrepair.script.text import escape_unprintable

A = TypeVar("A")
B = TypeVar("B")

_SCRIPT_FIELDS = ("steps", "events", "flatten_output_for_script_generation")
_SCHEMA = """
    CREATE TABLE ours (id TEXT NOT NULL);
    CREATE TABLE theirs (id TEXT NOT NULL, item BLOB);
    CREATE INDEX their_ids ON theirs (id);
"""


def paired(
    ours: Spool[A],
    our_id: Callable[[A], object],
    theirs: Spool[B],
    their_id: Callable[[B], object],
    what: str,
) -> Iterator[tuple[A, B]]:
    """Each of ours with its partner among the `what`. With no ids on one side, lines pair up."""
    if len(ours) != len(theirs):
        raise UsageError(f"there are {len(ours)} records, but {len(theirs)} {what}")
    if (
        all(their_id(each) is None for each in theirs)
        or all(our_id(each) is None for each in ours)
        or all(our_id(one) == their_id(other) for one, other in zip(ours, theirs, strict=True))
    ):
        yield from zip(ours, theirs, strict=True)
        return
    with scratch_database(_SCHEMA) as database:
        database.executemany(
            "INSERT INTO ours VALUES (?)", zip(_keys(map(our_id, ours), "records"))
        )
        rows = zip(_keys(map(their_id, theirs), what), map(pickle.dumps, theirs), strict=True)
        database.executemany("INSERT INTO theirs VALUES (?, ?)", rows)
        for table, name in (("ours", "records"), ("theirs", what)):
            repeats = f"SELECT id, count(*) AS n FROM {table} GROUP BY id HAVING n > 1 LIMIT 1"
            for key, copies in database.execute(repeats):
                raise UsageError(f"the id {key} stands {copies} times among the {name}")
        key, _, missing = database.execute(
            "SELECT id, min(rowid), count(*) FROM ours WHERE id NOT IN (SELECT id FROM theirs)"
        ).fetchone()
        if missing:
            raise UsageError(f"the id {key} is not among the {what} ({missing} are missing)")
        found = database.execute("SELECT item FROM ours JOIN theirs USING (id) ORDER BY ours.rowid")
        yield from zip(ours, (pickle.loads(item) for (item,) in found), strict=True)


def _keys(ids: Iterable[object], name: str) -> Iterator[str]:
    for number, key in enumerate(ids, 1):
        if key is None:
            raise UsageError(f"number {number} of the {name} has no id, but others do")
        yield escape_unprintable(str(key))


def join(records: Spool[Record], predictions: Iterable[object], scripts: bool) -> Spool[Record]:
    if isinstance(predictions, str | bytes | Mapping):
        raise UsageError("predictions must be a list, with one entry for each record")
    answers = Spool(
        (each.get("id") if isinstance(each, Mapping) else None, _answer(each, scripts))
        for each in predictions
    )
    pairs = paired(records, lambda record: record.id, answers, lambda each: each[0], "predictions")
    return Spool(record.with_answer(answer) for record, (_, answer) in pairs)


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
