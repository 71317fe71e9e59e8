"""A transformers model that runs in this process."""

from __future__ import annotations

import os
import zlib
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from graphrepair.files import PathLike
from graphrepair.models import model_extra

if TYPE_CHECKING:
    from graphrepair.models.decoding import Reader


class LocalModel:
    """A seq2seq or causal transformers model, by name or folder, on a GPU if there is one.

    It loads on first use. With the same `seed`, the same calls give the same samples.
    """

    def __init__(self, name: PathLike, *, seed: int = 0, max_tokens: int = 200) -> None:
        self.name = os.fspath(name)
        self._max_tokens = max_tokens
        self._seed = seed
        self._times_sampled: Counter[int] = Counter()

    def __repr__(self) -> str:
        return f"LocalModel({self.name!r}, seed={self._seed})"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_loaded"}

    def __call__(self, prompt: str, temperature: float = 0, /) -> str:
        return self._write(prompt, temperature)

    def _write(
        self,
        prompt: str,
        temperature: float,
        start: str = "",
        until: Callable[[str], bool] | None = None,
    ) -> str:
        seed = self._next_seed(prompt + start) if temperature else 0
        return self._reader(prompt).write(start, self._max_tokens, temperature, seed, until)

    def _next_seed(self, text: str) -> int:
        """Counted for each prompt, so that a record's samples do not depend on other records."""
        first = zlib.crc32(ascii((self._seed, text)).encode())
        self._times_sampled[first] += 1
        return first + self._times_sampled[first]

    def _reader(self, prompt: str) -> Reader:
        with model_extra():
            from graphrepair.models.decoding import Reader
        return Reader(*self._loaded, prompt)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return _language_model(self.name)


@lru_cache(maxsize=1)
def _language_model(name: str) -> tuple[Any, Any]:
    """Shared, since a worker process gets a fresh LocalModel with every chunk of records."""
    from graphrepair.models.pretrained import LanguageModel, best_device, load_pretrained

    model, tokenizer = load_pretrained(LanguageModel, name)
    return model.to(best_device()).eval(), tokenizer
