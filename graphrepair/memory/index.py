"""Finding the lessons nearest to a script, by vectors that are kept in the file and in memory."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graphrepair.errors import ModelError
from graphrepair.memory.embedder import DEFAULT_EMBEDDER, Embedder, pretrained_embedder
from graphrepair.memory.mistakes import statement, surroundings
from graphrepair.memory.store import Store
from graphrepair.script.script import Script

Vectors = NDArray[np.float32]
_STORED_TYPE = np.dtype("<f4")
_PAGE = 1000
_BLOCK = 128  # Lessons a product. A block stays in the cache, which halves the time.
_UNREAD = (
    "SELECT id, vector FROM lessons LEFT JOIN vectors ON lesson = id AND embedder = ?"
    f" WHERE id > ? ORDER BY id LIMIT {_PAGE}"
)


class Index:
    """An exact search: over 100,000 lessons it is quick enough to need no other."""

    def __init__(self, store: Store, embedder: Embedder | str | None) -> None:
        self._store, self._database = store, store.database
        if embedder is None:
            with self._database.transaction() as connection:
                rows = connection.execute("SELECT value FROM settings WHERE name = 'embedder'")
                [embedder] = rows.fetchone() or [DEFAULT_EMBEDDER]
        self._embedder = pretrained_embedder(embedder) if isinstance(embedder, str) else embedder
        self._ids = np.zeros(0, np.int64)
        self._vectors: Vectors = np.zeros((0, 0), np.float32)
        self._revision: object = None
        self._one_thread = threading.Lock()

    def nearest(self, query: Script | str, top: int) -> dict[int, float]:
        """Ids and similarities, best first. A script is as near as its nearest part."""
        with self._one_thread:
            self._refresh()
            ids, vectors = self._ids, self._vectors
        if not len(ids):
            return {}
        asked = self._embedded([query] if isinstance(query, str) else _parts(query))
        if asked.shape[1] != vectors.shape[1]:
            raise self._other_size()
        blocks = (vectors[start : start + _BLOCK] for start in range(0, len(ids), _BLOCK))
        scores = np.concatenate([(asked @ block.T).max(axis=0) for block in blocks])
        best = np.argpartition(-scores, min(top, len(ids)) - 1)[:top]
        ranked = sorted(best, key=lambda row: (-scores[row], -row))
        return {int(ids[row]): float(scores[row]) for row in ranked}

    def _refresh(self) -> None:
        with self._database.transaction() as connection:
            others = connection.execute("PRAGMA data_version").fetchone()
            if (revision := (others, connection.total_changes)) == self._revision:
                return
            alive = np.array([row[0] for row in connection.execute("SELECT id FROM lessons")])
        kept = np.isin(self._ids, alive)
        ids = self._ids[kept].tolist()
        pages = [self._vectors if kept.all() else self._vectors[kept]] if ids else []
        last = ids[-1] if ids else 0
        while True:
            with self._database.transaction() as connection:
                rows = dict(connection.execute(_UNREAD, [self._embedder.name, last]).fetchall())
            if not rows:
                break
            last = max(rows)
            rows |= self._embed([number for number, vector in rows.items() if vector is None])
            if found := {number: vector for number, vector in rows.items() if vector is not None}:
                ids += found
                pages.append(self._unpacked(list(found.values())))
        if len({page.shape[1] for page in pages}) > 1:
            raise self._other_size()
        if pages:
            self._vectors = pages[0] if len(pages) == 1 else np.concatenate(pages)
        self._ids, self._revision = np.array(ids, np.int64), revision

    def _embed(self, ids: list[int]) -> dict[int, bytes]:
        """A lesson is keyed on its mistake: what was said, and the steps where it happened."""
        if not (lessons := self._store.with_ids(ids) if ids else {}):
            return {}
        said, where = (
            self._embedded([text_of(lesson) for lesson in lessons.values()])
            for text_of in (statement, surroundings)
        )
        keys = _unit(said + where).astype(_STORED_TYPE)
        packed = {number: key.tobytes() for number, key in zip(lessons, keys, strict=True)}
        if os.access(self._database.path, os.W_OK):
            name = self._embedder.name
            with self._database.transaction(write=True) as connection:
                connection.execute("REPLACE INTO settings VALUES ('embedder', ?)", [name])
                connection.executemany(
                    "REPLACE INTO vectors SELECT id, ?, ? FROM lessons WHERE id = ?",
                    [(name, vector, number) for number, vector in packed.items()],
                )
        return packed

    def _embedded(self, texts: Sequence[str]) -> Vectors:
        vectors = np.asarray(self._embedder(texts), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise ModelError(f"{self._embedder.name} must give one vector of numbers a text")
        return _unit(vectors)

    def _unpacked(self, packed: list[bytes]) -> Vectors:
        try:
            return np.stack([np.frombuffer(each, _STORED_TYPE) for each in packed])
        except (TypeError, ValueError):
            raise self._other_size() from None

    def _other_size(self) -> ModelError:
        return ModelError(
            f"the vectors of {self._embedder.name} differ in size from those in "
            f"{self._database.path}; an embedder that has changed needs a new name"
        )


def _parts(script: Script) -> list[str]:
    """A mistake is local, so each step is looked up with the next."""
    texts = [step.text for step in script._sequence]
    pairs = [f"{first}; {second}" for first, second in pairwise(texts)]
    return pairs or texts or [script.goal or ""]


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
    return unit
