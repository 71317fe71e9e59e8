"""Limits on the size of input, so that no file can exhaust time or memory."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, TypeAlias

from graphrepair.errors import LimitError, UsageError

LimitName: TypeAlias = Literal[
    "file_bytes", "steps", "edges", "text_length", "nesting", "patch_edits"
]


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The most that is read or built. `GRAPHREPAIR_MAX_STEPS` and so on replace these defaults."""

    file_bytes: int = 20_000_000
    steps: int = 20_000
    edges: int = 500_000
    text_length: int = 100_000
    nesting: int = 100
    patch_edits: int = 10_000


_UNITS: dict[LimitName, str] = {
    "file_bytes": "bytes",
    "steps": "steps",
    "edges": "edges",
    "text_length": "characters",
    "nesting": "levels of nesting",
    "patch_edits": "edits",
}
_VARIABLES = {name: f"GRAPHREPAIR_MAX_{name.upper()}" for name in _UNITS}
_changes: ContextVar[Mapping[str, int] | None] = ContextVar("limits", default=None)


def most(name: LimitName) -> int:
    """One limit: from the innermost `limits` block, else the environment, else the default."""
    if (changes := _changes.get()) and name in changes:
        return changes[name]
    written = os.environ.get(_VARIABLES[name])
    if not written:
        return int(getattr(Limits, name))
    try:
        return _positive(int(written), _VARIABLES[name])
    except ValueError:
        raise UsageError(
            f"{_VARIABLES[name]} must be a positive integer, not {written!r}"
        ) from None


def _positive(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise UsageError(f"{name} must be a positive integer, not {value!r}")
    return value


def current_limits() -> Limits:
    """The limits in force."""
    return Limits(**{name: most(name) for name in _UNITS})


@contextmanager
def limits(**changes: int) -> Iterator[Limits]:
    """Change limits for a block, in this thread or task only.

    >>> with limits(steps=50_000):
    ...     current_limits().steps
    50000
    """
    for name, value in changes.items():
        if name not in _UNITS:
            raise UsageError(f"unknown limit {name!r}; choose from {', '.join(_UNITS)}")
        _positive(value, f"the limit {name}")
    token = _changes.set({**(_changes.get() or {}), **changes})
    try:
        yield current_limits()
    finally:
        _changes.reset(token)


def past_limit(name: LimitName, subject: str) -> LimitError:
    """The error for a passed limit. `subject` starts its sentence, as in "this file has"."""
    return LimitError(
        f"{subject} more than {most(name):,} {_UNITS[name]}; to allow more, set {_VARIABLES[name]}"
    )


def enforce(name: LimitName, count: int, subject: str) -> None:
    if count > most(name):
        raise past_limit(name, subject)
