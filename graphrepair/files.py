"""Reading text as people save it, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from graphrepair.errors import StorageError, located
from graphrepair.limits import enforce, most

PathLike: TypeAlias = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Starts with UTF-16's mark, so it is tried first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = "this is not a text file in a known encoding; save it as UTF-8"
_LONGEST_PIECE = 65_536


@contextmanager
def storage_errors(action: str, path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot {action} {path}: {error.strerror or error}") from error


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)


def decode(data: bytes) -> str:
    """The encoding that a byte order mark names, else UTF-8, else Windows-1252."""
    marked = _marked_encoding(data)
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            raise StorageError(f"{_NOT_TEXT}, without NUL characters")
        return text
    raise StorageError(_NOT_TEXT)


def read_text(path: PathLike) -> str:
    with storage_errors("read", path), Path(path).open("rb") as stream:
        return read_stream(stream, str(path))


def read_stream(stream: BinaryIO, name: str) -> str:
    data, limit = bytearray(), most("file_bytes")
    with storage_errors("read", name), located(name):
        while len(data) <= limit and (block := stream.read(io.DEFAULT_BUFFER_SIZE)):
            data += block
        enforce("file_bytes", len(data), "this file has")
        return decode(bytes(data))


def file_pieces(path: PathLike) -> Iterator[str]:
    with storage_errors("read", path), Path(path).open("rb") as stream:
        yield from stream_pieces(stream, str(path))


def stream_pieces(stream: BinaryIO, name: str) -> Iterator[str]:
    """Text of any size, a line at a time, with a very long line in several pieces.

    Each piece is decoded as by `decode`, and every kind of line end becomes a line feed.
    """
    with storage_errors("read", name), located(name):
        buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
        marked = _marked_encoding(buffered.peek(4))
        text = io.TextIOWrapper(buffered, marked or "utf-8", None if marked else "surrogateescape")
        try:
            while piece := text.readline(_LONGEST_PIECE):
                yield decode(piece.encode(errors="surrogateescape"))
        except UnicodeDecodeError:
            raise StorageError(_NOT_TEXT) from None
        finally:
            if not text.closed:
                text.detach()  # The stream is the caller's to close.


def sibling_for_staging(target: Path) -> Path:
    """An unused name on the same file system, so that a rename to `target` is atomic."""
    return target.with_name(f".graphrepair-{os.urandom(6).hex()}.partial")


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
