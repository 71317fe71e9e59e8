"""A lazy, ordered map over any executor. `Executor.map` would read all of its input first."""

from __future__ import annotations

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Generic, TypeVar

from graphrepair.batching.chunks import Chunk, Done
from graphrepair.errors import GraphRepairError, GraphRepairWarning, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.2  # Long enough that the cost of sending a chunk is small.
_LARGEST_CHUNK = 256
_CHUNKS_A_WORKER = 3
_FEWEST_WORKERS_ASSUMED = 8
_MOST_ATTEMPTS = 3


def ordered_map(
    function: Callable[[T], R], items: Iterable[T], executor: Executor | None = None
) -> Iterator[tuple[T, R]]:
    """Each item with its result. Results, warnings and errors come as they would in a loop."""
    check_executor(executor)
    if executor is None:
        return ((item, function(item)) for item in items)
    return _Map(function, iter(items), executor).results()


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise UsageError(f"expected a concurrent.futures.Executor, not {executor!r}")


def in_blocks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while block := list(islice(rest, size)):
        yield block


class _Map(Generic[T, R]):
    def __init__(self, function: Callable[[T], R], items: Iterator[T], executor: Executor) -> None:
        self._function, self._items, self._executor = function, items, executor
        self._pending: deque[tuple[list[T], Future[Done[R]]]] = deque()
        self._size = 1
        self._input_error: Exception | None = None
        # The standard pools have this attribute; the interface has no way to ask.
        assumed = max(os.cpu_count() or 1, _FEWEST_WORKERS_ASSUMED)
        self._window = _CHUNKS_A_WORKER * (getattr(executor, "_max_workers", None) or assumed)

    def results(self) -> Iterator[tuple[T, R]]:
        try:
            while self._fill():
                items, done = self._take()
                for item, (result, heard) in zip(items, done.results, strict=False):
                    for message in heard:
                        warnings.warn(message, GraphRepairWarning, stacklevel=2)
                    yield item, result
                if done.error:
                    raise done.error
                fitting = int(_CHUNK_SECONDS * len(done.results) / max(done.seconds, 1e-9))
                self._size = max(1, min(fitting, 2 * self._size, _LARGEST_CHUNK))
                rest = [self._send(b) for b in in_blocks(items[len(done.results) :], self._size)]
                self._pending.extendleft(reversed(rest))
            if self._input_error:
                raise self._input_error
        finally:
            for _, future in self._pending:
                future.cancel()

    def _fill(self) -> bool:
        while len(self._pending) < self._window and (items := self._read()):
            self._pending.append(self._send(items))
        return bool(self._pending)

    def _read(self) -> list[T]:
        items: list[T] = []
        try:
            for item in islice(self._items, self._size):
                items.append(item)
        except Exception as error:  # It waits for the results of what was read before it.
            self._input_error, self._items = error, iter(())
        return items

    def _send(self, items: list[T]) -> tuple[list[T], Future[Done[R]]]:
        chunk = Chunk(self._function, items)
        try:
            return items, self._executor.submit(chunk)
        except Exception as error:
            raise _failure(error) from error

    def _take(self) -> tuple[list[T], Done[R]]:
        """The first chunk. It is sent again if its pool broke, for an executor that recovers."""
        from concurrent.futures import BrokenExecutor

        attempts = 1
        while True:
            items, future = self._pending[0]
            try:
                done = future.result()
            except Exception as error:  # Never the function's own: those come back in `Done`.
                if not isinstance(error, BrokenExecutor) or attempts == _MOST_ATTEMPTS:
                    raise _failure(error) from error
                attempts += 1
                self._pending = deque(
                    self._send(items) if future.exception() else (items, future)
                    for items, future in self._pending
                )
            else:
                self._pending.popleft()
                return items, done


def _failure(error: Exception) -> GraphRepairError:
    cause = str(error).partition("\n")[0]
    return GraphRepairError(f"the workers failed ({type(error).__name__}: {cause})")
