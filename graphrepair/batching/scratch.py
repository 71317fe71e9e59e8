"""Temporary storage, so that memory need not grow with the number of records."""

from __future__ import annotations

import pickle
import sqlite3
import tempfile
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import chain
from typing import IO, Generic, TypeVar

from graphrepair.batching.mapping import in_blocks
from graphrepair.errors import StorageError
from graphrepair.files import storage_errors

T = TypeVar("T")

BLOCK = 256
_BLOCKS_IN_MEMORY = 4
_NAME = "a temporary file (TMPDIR says where)"


class Spool(Generic[T]):
    """Items that can be gone through again and again. All but the first few wait on disk."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._blocks: list[list[T] | range] = []  # The items, or their bytes in the file.
        self._length = self._bytes = 0
        for block in in_blocks(items, BLOCK):
            self.add(block)

    def add(self, block: list[T]) -> None:
        self._length += len(block)
        data = _packed(block) if len(self._blocks) >= _BLOCKS_IN_MEMORY else None
        if data is None:
            self._blocks.append(block)
            return
        with storage_errors("write", _NAME):
            self._file.seek(self._bytes)
            self._file.write(data)
            self._file.flush()
        self._blocks.append(range(self._bytes, self._bytes + len(data)))
        self._bytes += len(data)

    def blocks(self) -> Iterator[list[T]]:
        for block in self._blocks:
            if isinstance(block, list):
                yield block
                continue
            with storage_errors("read", _NAME):
                self._file.seek(block.start)
                data = self._file.read(len(block))
            yield pickle.loads(zlib.decompress(data))

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.blocks())

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        return Spool, (list(self),)

    @cached_property
    def _file(self) -> IO[bytes]:
        """It has no name, so nobody else can write what we unpickle, and a kill leaves nothing."""
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _discard, file)
        return file


def _packed(block: object) -> bytes | None:
    try:
        return zlib.compress(pickle.dumps(block), 1)
    except (pickle.PicklingError, TypeError, AttributeError, RecursionError):
        return None  # From Python, a record's other fields may hold anything.


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):
        file.close()


@contextmanager
def scratch_database(schema: str) -> Iterator[sqlite3.Connection]:
    """For grouping and joining. SQLite moves it to a temporary file when it outgrows its cache."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript(schema)
            yield database
    except sqlite3.OperationalError as error:
        raise StorageError(f"cannot write {_NAME}: {error}") from error
