"""Every error that graphrepair raises, under one root."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_EXCERPT_MARGIN = 50


class GraphRepairError(Exception):
    """The root of all graphrepair errors. `source` names the file or record at fault, if known."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.source: str | None = None

    def __str__(self) -> str:
        return f"{self.source}: {self._detail()}" if self.source else self._detail()

    def _detail(self) -> str:
        return self.message


class ParseError(GraphRepairError, ValueError):
    """Text that does not parse. `line` and `column` count from 1."""

    def __init__(
        self, message: str, text: str = "", offset: int = 0, expected: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        line_start = text.rfind("\n", 0, offset) + 1
        self.line = text.count("\n", 0, offset) + 1
        self.column = offset - line_start + 1
        self.expected = tuple(expected)
        before = text[max(line_start, offset - _EXCERPT_MARGIN) : offset]
        after = text[offset : offset + _EXCERPT_MARGIN].partition("\n")[0]
        excerpt = "".join(char if char.isprintable() else " " for char in before + after)
        self.caret = f"  {excerpt}\n  {' ' * len(before)}^" if excerpt.strip() else ""

    def _detail(self) -> str:
        detail = f"line {self.line}, column {self.column}: {self.message}"
        if self.expected:
            *others, last = self.expected
            detail += (
                f"; expected {', '.join(others)} or {last}" if others else f"; expected {last}"
            )
        return f"{detail}\n{self.caret}" if self.caret else detail


class EditError(GraphRepairError, ValueError):
    """An edit that does not fit this script."""


class InvalidScriptError(GraphRepairError, ValueError):
    """Input that is not a script: a cycle, an edge to no step. `faults` lists every cause."""

    def __init__(self, *faults: str) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults


class FormatError(GraphRepairError, ValueError):
    """An unknown format, or one that cannot hold this script."""


class UsageError(GraphRepairError, ValueError):
    """An argument or a record that the call cannot use."""


class LimitError(GraphRepairError):
    """A limit on size or work was passed."""


class ModelError(GraphRepairError):
    """A model is missing, cannot be loaded, or failed."""


class UnusableReplyError(ModelError):
    """The model works, but what it said this time cannot be used."""


class StorageError(GraphRepairError):
    """A file cannot be read or written."""


class MissingDependencyError(GraphRepairError):
    """An optional package or program is not installed. The message says how to get it."""


class GraphRepairWarning(UserWarning):
    """Input that was read, but perhaps not as its writer meant."""


def warn(message: str) -> None:
    warnings.warn(message, GraphRepairWarning, stacklevel=2)


@contextmanager
def located(source: str) -> Iterator[None]:
    """Name `source` in any error raised inside, ahead of what the error already names."""
    try:
        yield
    except GraphRepairError as error:
        error.source = f"{source}, {error.source}" if error.source else source
        raise
