"""What a corrector is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from graphrepair.edits.apply import EditLike
from graphrepair.edits.base import Edit, Patch
from graphrepair.script.script import Script


@dataclass(frozen=True)
class Proposal:
    """An edit, or None for no change, and the probability that it is right."""

    edit: EditLike | None
    confidence: float | None = None


class Corrector(Protocol):
    """Any callable that answers feedback with one edit, None, or proposals from best to worst.

    Proposals are drawn only as far as they are needed, so a generator may be endless or costly.
    A `min_confidence` attribute, if there is one, is the default for `repair`.
    """

    def __call__(
        self, script: Script, feedback: str, /
    ) -> EditLike | Proposal | Iterable[Proposal] | None: ...


def proposals_in(answer: object) -> Iterator[Proposal]:
    """Whatever a corrector answered, as proposals."""
    single = isinstance(answer, str | Patch | Mapping) or not isinstance(answer, Iterable)
    for each in [answer] if single else answer:  # type: ignore[attr-defined]
        yield each if isinstance(each, Proposal) else Proposal(each)


def simplest(patch: Patch) -> Edit | Patch:
    return patch[0] if len(patch) == 1 else patch
