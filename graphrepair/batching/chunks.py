"""A worker's side of a map: one chunk of items in, and all that came of it out."""

from __future__ import annotations

import os
import time
import traceback
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from graphrepair.errors import GraphRepairWarning
from graphrepair.limits import Limits, current_limits, limits

T = TypeVar("T")
R = TypeVar("R")

# A chunk that proves slow is handed back unfinished, to be saved and shared out again.
_MOST_SECONDS = 2.0
_IMPORT = os.urandom(8)  # Process ids repeat between machines.
_heard: ContextVar[list[str]] = ContextVar("heard")


def _this_process() -> object:
    return _IMPORT, os.getpid()


@dataclass
class Done(Generic[R]):
    """The results of a chunk's first items, each with its warnings, and what stopped the next."""

    results: list[tuple[R, list[str]]] = field(default_factory=list)
    error: Exception | None = None
    seconds: float = 0.0


class Chunk(Generic[T, R]):
    """A call without arguments, as Dask would search arguments for tasks of its own."""

    def __init__(self, function: Callable[[T], R], items: list[T]) -> None:
        self.function, self.items = function, items
        self.limits: Limits = current_limits()
        self.sender = _this_process()

    def __call__(self) -> Done[R]:
        is_remote = self.sender != _this_process()
        if is_remote:
            _divert_warnings()
        done: Done[R] = Done()
        start = time.monotonic()
        with limits(**asdict(self.limits)):
            for item in self.items:
                token = _heard.set(heard := list[str]())
                try:
                    done.results.append((self.function(item), heard))
                except Exception as error:
                    if is_remote:  # Pickling drops the traceback.
                        error.add_note(f"In a worker:\n{traceback.format_exc()}")
                    done.error = error
                finally:
                    _heard.reset(token)
                done.seconds = time.monotonic() - start
                if done.error or done.seconds > _MOST_SECONDS:
                    break
        return done


@cache
def _divert_warnings() -> None:
    """For the life of the worker, since `catch_warnings` is not safe among Dask's threads."""
    show_others = warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, GraphRepairWarning) and (heard := _heard.get(None)) is not None:
            heard.append(str(message))
        else:
            show_others(message, *details, **more)

    warnings.simplefilter("always", GraphRepairWarning)
    warnings.showwarning = show
