"""What a corrector is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from graphrepair.edits.apply import EditLike
from graphrepair.script.script import Script


@dataclass(frozen=True)
class Proposal:
    edit: EditLike
    confidence: float | None = None


class Corrector(Protocol):
    """Any callable that answers feedback with one edit, None, or proposals from best to worst.

    Proposals are drawn only as far as they are needed, so a generator may be endless or costly.
    """

    def __call__(
        self, script: Script, feedback: str, /
    ) -> EditLike | Proposal | Iterable[Proposal] | None: ...
