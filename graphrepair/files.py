"""Reading text as people save it, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from graphrepair.errors import StorageError, located

PathLike: TypeAlias = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Starts with UTF-16's mark, so it is tried first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


@contextmanager
def storage_errors(action: str, path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot {action} {path}: {error.strerror or error}") from error


def decode(data: bytes) -> str:
    """The encoding that a byte order mark names, else UTF-8, else Windows-1252."""
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise StorageError("this is not a text file in a known encoding; save it as UTF-8")


def read_text(path: PathLike) -> str:
    with storage_errors("read", path):
        data = Path(path).read_bytes()
    with located(str(path)):
        return decode(data)


def sibling_for_staging(target: Path) -> Path:
    """An unused name on the same file system, so that a rename to `target` is atomic."""
    return target.with_name(f".graphrepair-{secrets.token_hex(6)}.partial")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when the block ends without an error."""
    with storage_errors("write", path):
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe.
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        staged = sibling_for_staging(target)
        try:
            with staged.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, staged)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            staged.replace(target)
        finally:
            staged.unlink(missing_ok=True)


def write_bytes(path: PathLike, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
