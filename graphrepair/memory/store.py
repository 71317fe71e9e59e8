"""Lessons as rows."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from graphrepair.correct.protocol import simplest
from graphrepair.edits.apply import run
from graphrepair.errors import GraphRepairError, LimitError, UsageError
from graphrepair.formats.json_text import json_line
from graphrepair.formats.records import Record
from graphrepair.memory.conflicts import contradicts, lookup_keys, repeats, script_key
from graphrepair.memory.database import Database
from graphrepair.memory.lesson import Lesson
from graphrepair.script.script import Script

_PAGE = 500
_HIGHEST_ID = 2**63 - 1
_LISTED = "(SELECT value FROM json_each(?))"
_SHARING_A_KEY = f"id IN (SELECT lesson FROM lookup WHERE key IN {_LISTED}) ORDER BY id"


@dataclass(frozen=True)
class Addition:
    """`lesson` is on disk. `merged` says that it was known; `replaced` contradicted it."""

    lesson: Lesson
    merged: bool
    replaced: tuple[Lesson, ...]


@dataclass(frozen=True)
class Store:
    database: Database

    def __len__(self) -> int:
        with self.database.transaction() as connection:
            return int(connection.execute("SELECT count(*) FROM lessons").fetchone()[0])

    def __iter__(self) -> Iterator[Lesson]:
        last = 0
        while page := self._select(f"id > ? ORDER BY id LIMIT {_PAGE}", last):
            yield from page
            last = page[-1].id

    def with_ids(self, ids: Iterable[int]) -> dict[int, Lesson]:
        return {each.id: each for each in self._select(f"id IN {_LISTED}", json.dumps(list(ids)))}

    def learnt_on(self, script: Script) -> list[Lesson]:
        """Newest first."""
        related = self._select(_SHARING_A_KEY, json.dumps([script_key(script)]))
        return [lesson for lesson in reversed(related) if lesson.script == script]

    def add(self, lessons: Iterable[Lesson]) -> list[Addition]:
        with self.database.transaction(write=True) as connection:
            return [self._add(connection, lesson) for lesson in lessons]

    def delete(self, ids: Iterable[int]) -> None:
        with self.database.transaction(write=True) as connection:
            for each in dict.fromkeys(ids):
                if not (
                    type(each) is int and 0 < each <= _HIGHEST_ID and _delete(connection, each)
                ):
                    raise UsageError(f"there is no lesson {each!r}; nothing was forgotten")

    def _add(self, connection: sqlite3.Connection, new: Lesson) -> Addition:
        keys = lookup_keys(new)
        related = self._read(connection, _SHARING_A_KEY, json.dumps(list(keys)))
        repeated = [old for old in related if repeats(new, old)]
        if kept := next((old for old in repeated if old.feedback or not new.feedback), None):
            return Addition(kept, True, ())
        replaced = [old for old in related if contradicts(new, old)]
        for old in repeated + replaced:
            _delete(connection, old.id)
        record = {name: value for name, value in new.to_record().items() if name != "id"}
        row = connection.execute("INSERT INTO lessons (record) VALUES (?)", [json_line(record)])
        stored = replace(new, id=row.lastrowid or 0)
        connection.executemany("INSERT INTO lookup VALUES (?, ?)", [(k, stored.id) for k in keys])
        return Addition(stored, bool(repeated), tuple(replaced))

    def _select(self, condition: str, value: object) -> list[Lesson]:
        with self.database.transaction() as connection:
            return self._read(connection, condition, value)

    def _read(self, connection: sqlite3.Connection, condition: str, value: object) -> list[Lesson]:
        rows = connection.execute(f"SELECT id, record FROM lessons WHERE {condition}", [value])
        return [self._decoded(number, text) for number, text in rows.fetchall()]

    def _decoded(self, number: int, text: str) -> Lesson:
        try:
            fields = json.loads(text)
            script = Record(fields, "").script
            edit = simplest(run(script, fields["edit"]).patch)
            return Lesson(number, script, fields["feedback"], edit)
        except LimitError:
            raise
        except (GraphRepairError, ValueError, KeyError, TypeError) as error:
            raise self.database.damaged(f"lesson {number}: {error}") from error


def _delete(connection: sqlite3.Connection, number: int) -> bool:
    return bool(connection.execute("DELETE FROM lessons WHERE id = ?", [number]).rowcount)
