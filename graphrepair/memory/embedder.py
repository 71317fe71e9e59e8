"""What an embedder is, and the default one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol

from graphrepair.models import model_extra

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from graphrepair.models.embedding import MeanPooled

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


class Embedder(Protocol):
    """Gives a vector for each text. A memory embeds its lessons again when `name` changes."""

    @property
    def name(self) -> str: ...

    def __call__(self, texts: Sequence[str], /) -> ArrayLike: ...


class _Pretrained:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, texts: Sequence[str], /) -> ArrayLike:
        return self._model(texts)

    @cached_property
    def _model(self) -> MeanPooled:
        with model_extra():
            from graphrepair.models.embedding import MeanPooled
        return MeanPooled(self.name)


@lru_cache(maxsize=2)
def pretrained_embedder(name: str) -> Embedder:
    return _Pretrained(name)
