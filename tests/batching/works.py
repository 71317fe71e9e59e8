"""Work that worker processes can import."""

import os
import signal
import time
import warnings
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import graphrepair as gr
from graphrepair.batching.applying import ApplyEdit
from graphrepair.errors import GraphRepairWarning


def records(count):
    """Every seventh fails."""
    return [
        {"id": n, "script": f"é{n} -> b -> c", "edit": "remove 2" if n % 7 else "remove 9"}
        for n in range(count)
    ]


@dataclass(frozen=True)
class Counted:
    """Applies edits, notes each id in `seen`, and has its model fail at the id `stop_at`."""

    setting: int = 0
    stop_at: int | None = field(default=None, repr=False)
    seen: list = field(default_factory=list, repr=False)

    def __call__(self, record):
        if record.id == self.stop_at:
            raise gr.ModelError("the model is gone")
        self.seen.append(record.id)
        return ApplyEdit()(record)


@dataclass(frozen=True)
class Dying:
    """Kills its own process at the id `at`: once if there is a `marker` to leave, else always."""

    at: int
    marker: Path | None = None

    def __call__(self, record):
        if record.id == self.at and not (self.marker and self.marker.exists()):
            if self.marker:
                self.marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return ApplyEdit()(record)


@cache
def _model():
    return f"{os.getpid()} at {time.monotonic_ns()}"


def with_model(record):
    return {"model": _model(), "process": os.getpid(), "threads": os.environ["OMP_NUM_THREADS"]}


def doubtful(record):
    warnings.warn("this looks odd", GraphRepairWarning, stacklevel=1)
    return {}
