"""Going through the records, as scoring and each baseline must."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from graphrepair.batching.mapping import ordered_map
from graphrepair.batching.scratch import Spool
from graphrepair.formats.records import Record

R = TypeVar("R")

# From a label and a total to a function that is told each count of records done.
Progress: TypeAlias = Callable[[str, int], AbstractContextManager[Callable[[int], object]]]


def no_progress(label: str, total: int) -> AbstractContextManager[Callable[[int], object]]:
    return nullcontext(lambda count: None)


@dataclass(frozen=True)
class Passes:
    """The blocks are the same under every executor, and so are the sums over them."""

    records: Spool[Record]
    executor: Executor | None = None
    progress: Progress = no_progress

    def map(self, work: Callable[[list[Record]], R], label: str) -> Iterator[R]:
        with self.progress(label, len(self.records)) as advance:
            for block, result in ordered_map(work, self.records.blocks(), self.executor):
                yield result
                advance(len(block))

    def later(self) -> Passes:
        """For a figure that is worked out on first use, when the executor may be shut down."""
        try:
            if self.executor is not None:
                self.executor.submit(int)
        except Exception:  # The standard pools raise RuntimeError; Dask has errors of its own.
            return Passes(self.records, None, self.progress)
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Passes, (self.records,)
