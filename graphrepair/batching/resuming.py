"""An output file that appears only when whole, and whose writing can resume after a kill.

Lines go to `.NAME.partial`, and a seal for each goes to `.NAME.seals`: a hash of the settings, the
record and its line. A later run keeps lines for as long as it gets the same seals. So a torn
write, a power cut and a changed input all come to the same thing, and no line needs an fsync.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Self

from graphrepair.errors import StorageError
from graphrepair.files import PathLike, storage_errors
from graphrepair.formats.records import Record

_HASH_BYTES = 15


class ResumableOutput:
    """Call `resume`, then `write` for each record that is left. A clean exit publishes the file."""

    def __init__(self, path: PathLike, settings: str) -> None:
        self.kept = self.kept_failures = 0
        self.found_earlier_run = False
        self._name, self._target = path, Path(os.path.realpath(path))
        self._lines_path = self._target.with_name(f".{self._target.name}.partial")
        self._seals_path = self._lines_path.with_suffix(".seals")
        self._key = hashlib.blake2b(ascii(settings).encode()).digest()

    def __enter__(self) -> Self:
        with storage_errors("write", self._name), ExitStack() as opened:
            self._seals = opened.enter_context(_open(self._seals_path))
            self._lock()
            self._lines = opened.enter_context(_open(self._lines_path))
            if self._target.exists():  # What was private stays so, and we must write it again.
                self._lines_path.chmod(self._target.stat().st_mode | 0o600)
            self.found_earlier_run = self._seals_path.stat().st_size > 0
            opened.pop_all()
        return self

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._seals, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StorageError(f"another run is writing {self._name}") from None
            except OSError:
                pass  # Some network file systems have no locks.

    def resume(self, records: Iterator[Record]) -> Iterator[Record]:
        """The records that an earlier run has not answered."""
        with storage_errors("write", self._name):
            end = 0
            for record in records:
                line, seal = self._lines.readline(), self._seals.read(1 + _HASH_BYTES)
                failed = seal.startswith(b"\1")
                if seal != self._seal(record, line, failed):
                    records = chain([record], records)
                    break
                end += len(line)
                self.kept += 1
                self.kept_failures += failed
            for file, size in ((self._lines, end), (self._seals, self.kept * (1 + _HASH_BYTES))):
                file.seek(size)
                file.truncate()
        return records

    def write(self, record: Record, line: bytes, failed: bool) -> None:
        with storage_errors("write", self._name):
            for file, data in (
                (self._lines, line),
                (self._seals, self._seal(record, line, failed)),
            ):
                file.write(data)
                file.flush()

    def _seal(self, record: Record, line: bytes, failed: bool) -> bytes:
        sealed = ascii((record.fields, str(record.unreadable), failed)).encode() + line
        digest = hashlib.blake2b(sealed, key=self._key, digest_size=_HASH_BYTES).digest()
        return bytes([failed]) + digest

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None:
                self._publish()
        finally:
            with suppress(OSError):  # On a full disk, closing fails as the last write did.
                self._lines.close()
            with suppress(OSError):
                self._seals.close()
            with suppress(OSError):
                if not self._lines_path.exists() or not self._seals_path.stat().st_size:
                    self._seals_path.unlink()
                    self._lines_path.unlink()

    def _publish(self) -> None:
        with storage_errors("write", self._name):
            os.fsync(self._lines.fileno())
            self._lines.close()
            if self._target.exists():
                shutil.copymode(self._target, self._lines_path)
            self._lines_path.replace(self._target)


def _open(path: Path) -> BinaryIO:
    """Open or create. The name is predictable, so a link there must not be followed."""
    extra = os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
    return open(path, "r+b", opener=lambda name, flags: os.open(name, flags | extra, 0o666))
