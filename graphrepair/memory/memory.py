"""The feedback memory."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self

from graphrepair.edits.apply import EditLike
from graphrepair.errors import UsageError, located
from graphrepair.files import PathLike
from graphrepair.formats.records import as_records
from graphrepair.memory.database import Database
from graphrepair.memory.embedder import Embedder
from graphrepair.memory.lesson import Lesson, lesson_in, unsaved_lesson
from graphrepair.memory.store import Addition, Store
from graphrepair.script.networkx_graphs import ScriptLike, as_script

if TYPE_CHECKING:
    from graphrepair.memory.index import Index


class Memory:
    """Corrections in one SQLite file, which several processes may use at once.

    `embedder` is a transformers encoder's name or an `Embedder`; the default is the one that the
    file records. Only searching needs it, and a search embeds the lessons that are new to it.
    """

    def __init__(
        self, path: PathLike, *, embedder: Embedder | str | None = None, create: bool = True
    ) -> None:
        self._store, self._embedder = Store(Database(path, create=create)), embedder
        self._path = os.path.abspath(path)

    def __repr__(self) -> str:
        return f"Memory({self._path!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (self._path, self._embedder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.database.close()

    def __len__(self) -> int:
        return len(self._store)

    def __iter__(self) -> Iterator[Lesson]:
        """Oldest first. Writers are not kept waiting meanwhile."""
        return iter(self._store)

    def add(
        self,
        script: ScriptLike,
        *,
        feedback: str | None = None,
        edit: EditLike | None = None,
        corrected: ScriptLike | None = None,
    ) -> Addition:
        """Remember a correction, given as its `edit` or as the `corrected` script."""
        return self._store.add([unsaved_lesson(script, feedback, edit, corrected)])[0]

    def add_records(self, records: Iterable[object]) -> list[Addition]:
        """Remember batch records, all of them or none. `export` gives such records."""
        lessons = []
        for record in as_records(records):
            with located(record.place):
                lessons.append(lesson_in(record))
        return self._store.add(lessons)

    def export(self) -> Iterator[dict[str, object]]:
        return (lesson.to_record() for lesson in self)

    def forget(self, *ids: int) -> None:
        """Delete these lessons, all of them or none."""
        self._store.delete(ids)

    def search(self, query: ScriptLike | str, *, top: int = 5) -> list[tuple[Lesson, float]]:
        """The lessons nearest to a script or to some words, each with its similarity."""
        if top < 1:
            raise UsageError(f"top must be at least 1, not {top}")
        nearest = self._index.nearest(query if isinstance(query, str) else as_script(query), top)
        found = self._store.with_ids(nearest)  # Another process may have forgotten one since.
        return [(found[each], similarity) for each, similarity in nearest.items() if each in found]

    @cached_property
    def _index(self) -> Index:
        from graphrepair.memory.index import Index  # NumPy is slow to import.

        return Index(self._store, self._embedder)


def _reopened(path: str, embedder: Embedder | str | None) -> Memory:
    """A worker process gets the memory with every chunk, and should read its vectors once."""
    if isinstance(embedder, str | None):
        return _shared(path, embedder, os.getpid(), os.stat(path).st_ino)
    return Memory(path, embedder=embedder, create=False)


@lru_cache(maxsize=1)
def _shared(path: str, embedder: str | None, process: int, inode: int) -> Memory:
    return Memory(path, embedder=embedder, create=False)
