"""Asking whether two wordings name one action."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, TypeAlias

from graphrepair.errors import ModelError, UsageError
from graphrepair.script.text import fold

TextPair: TypeAlias = tuple[str, str]


class TextMatcher(Protocol):
    """Any callable that says whether two wordings name one action. It should be symmetric.

    If it also has `match_many(pairs) -> list[bool]`, that is called instead, with whole batches.
    A `name` attribute, if any, goes into a score's signature.
    """

    def __call__(self, first: str, second: str, /) -> bool: ...


class Matches:
    """A matcher's answers. It is asked once a pair, and never about texts that fold alike."""

    def __init__(self, matcher: TextMatcher) -> None:
        if not callable(matcher):
            raise UsageError(f"a matcher is a callable that takes two texts, not {matcher!r}")
        self.matcher = matcher
        self.name = str(getattr(matcher, "name", getattr(matcher, "__name__", "custom")))
        self._answers: dict[frozenset[str], bool] = {}

    def prepare(self, pairs: Iterable[TextPair]) -> None:
        """Ask about all of `pairs` in one batch."""
        open_pairs: dict[frozenset[str], TextPair] = {}
        for pair in pairs:
            key = frozenset(map(fold, pair))
            if len(key) == 2 and key not in self._answers:
                open_pairs.setdefault(key, pair)
        if not (asked := list(open_pairs.values())):
            return
        many = getattr(self.matcher, "match_many", None)
        answers = list(many(asked)) if many else [self.matcher(*pair) for pair in asked]
        if len(answers) != len(asked):
            raise ModelError(f"the matcher gave {len(answers)} answers for {len(asked)} pairs")
        self._answers.update(zip(open_pairs, map(bool, answers), strict=True))

    def __contains__(self, pair: TextPair) -> bool:
        self.prepare([pair])
        return self._answers.get(frozenset(map(fold, pair)), True)
