"""The matcher that ships with the package."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from graphrepair.edits.matching import TextPair
from graphrepair.errors import UsageError
from graphrepair.models import model_extra
from graphrepair.script.text import fold

if TYPE_CHECKING:
    from graphrepair.models.entailment import Entailment

BASE_MODEL = "cross-encoder/nli-deberta-v3-base"
ADAPTER_NAME = "steps-1"  # In every signature, so retrained weights need a new name.
THRESHOLD = 0.5
_MOST_REMEMBERED = 200_000
_ONE_AT_A_TIME = threading.Lock()  # Threads share the model, its tokenizer and the answers.


class ParaphraseMatcher:
    """A `TextMatcher` on a small entailment model, which loads when it is first needed.

    Two wordings match when the model's probability reaches `threshold` in both directions.
    """

    def __init__(self, *, threshold: float = THRESHOLD) -> None:
        if not 0 < threshold < 1:
            raise UsageError(f"the threshold must lie between 0 and 1, not {threshold}")
        self._threshold = threshold
        self._passes: dict[TextPair, bool] = {}

    @property
    def name(self) -> str:
        return f"{BASE_MODEL}+{ADAPTER_NAME},threshold={self._threshold}"

    def __call__(self, first: str, second: str, /) -> bool:
        return self.match_many([(first, second)])[0]

    def __getstate__(self) -> dict[str, object]:
        """A worker uses its own process's model."""
        state = {name: value for name, value in vars(self).items() if name != "_model"}
        return state | {"_passes": {}}

    def match_many(self, pairs: Sequence[TextPair]) -> list[bool]:
        with _ONE_AT_A_TIME:
            return self._match_many(pairs)

    def _match_many(self, pairs: Sequence[TextPair]) -> list[bool]:
        if len(self._passes) > _MOST_REMEMBERED:
            self._passes.clear()
        folded = [(min(one, two), max(one, two)) for one, two in (map(fold, p) for p in pairs)]
        # Most pairs fail the first direction, and so never need the second.
        self._ask([(one, two) for one, two in folded if one != two])
        self._ask([(two, one) for one, two in folded if one != two and self._passes[one, two]])
        return [a == b or (self._passes[a, b] and self._passes[b, a]) for a, b in folded]

    def _ask(self, pairs: list[TextPair]) -> None:
        if new := sorted(set(pairs) - self._passes.keys()):
            for pair, probability in zip(new, self._model.probabilities(new), strict=True):
                self._passes[pair] = probability >= self._threshold

    @cached_property
    def _model(self) -> Entailment:
        return _entailment()


@cache
def _entailment() -> Entailment:
    with model_extra():
        from graphrepair.models.entailment import load_entailment

    return load_entailment(BASE_MODEL)


@cache
def shipped_matcher() -> ParaphraseMatcher:
    """One for the process, so that its model and its answers outlast a call to `score`."""
    return ParaphraseMatcher()
