"""The SQLite file behind a memory: its schema, and who may open it."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphrepair.errors import StorageError
from graphrepair.files import PathLike

APPLICATION_ID = int.from_bytes(b"GRpr")
# The schema version is the number of these that have run. Append only.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # AUTOINCREMENT, so that the id of a forgotten lesson never names another.
        "CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL)",
        "CREATE TABLE lookup (key INTEGER NOT NULL, lesson INTEGER NOT NULL"
        " REFERENCES lessons ON DELETE CASCADE, PRIMARY KEY (key, lesson)) WITHOUT ROWID",
        "CREATE INDEX lookup_by_lesson ON lookup (lesson)",
        "CREATE TABLE vectors (lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,"
        " embedder TEXT NOT NULL, vector BLOB NOT NULL)",
    ),
]
_SECONDS_TO_WAIT_FOR_A_WRITER = 120


class Database:
    """The default rollback journal keeps a memory in one file; each commit is synced."""

    def __init__(self, path: PathLike, *, create: bool) -> None:
        self.path = os.fspath(path)
        if not create and not os.path.exists(path):
            raise StorageError(f"there is no memory at {path}; `memory add` starts one")
        self._one_thread = threading.RLock()
        with self._errors():
            self._connection = sqlite3.connect(
                Path(path).absolute(),
                timeout=_SECONDS_TO_WAIT_FOR_A_WRITER,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._one_thread, self._errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self._connection

    def damaged(self, cause: object) -> StorageError:
        return StorageError(f"the memory {self.path} is damaged ({cause}); it was left untouched")

    def _prepare(self) -> None:
        with self._errors():
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA synchronous = EXTRA")
        with self.transaction() as connection:
            version = self._version(connection)
            if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise self.damaged(verdict.splitlines()[-1])
        if version < len(MIGRATIONS):
            with self.transaction(write=True) as connection:
                # Another process may have got here first.
                for migration in MIGRATIONS[self._version(connection) :]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self, connection: sqlite3.Connection) -> int:
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        # SQLite also reads a file of one byte as empty.
        if owner != APPLICATION_ID and os.path.getsize(self.path):
            raise self._not_ours()
        if not 0 <= version <= len(MIGRATIONS):
            raise StorageError(
                f"{self.path} has memory format {version}, and this graphrepair reads up to "
                f"{len(MIGRATIONS)}; upgrade graphrepair"
            )
        return version

    def _not_ours(self) -> StorageError:
        return StorageError(f"{self.path} is not a graphrepair memory; it was left untouched")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_NOTADB":
                raise self._not_ours() from error
            if code.startswith("SQLITE_CORRUPT") or isinstance(error, UnicodeDecodeError):
                raise self.damaged(error) from error
            raise StorageError(f"cannot use the memory {self.path}: {error}") from error
