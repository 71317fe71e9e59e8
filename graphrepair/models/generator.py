"""What a generator is, and how to get one of a few answers from it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeAlias

from graphrepair.errors import UnusableReplyError, UsageError
from graphrepair.files import PathLike
from graphrepair.models.local import LocalModel


class Generator(Protocol):
    """Any callable that answers a prompt with text. At temperature 0 it does not sample."""

    def __call__(self, prompt: str, temperature: float, /) -> str: ...


GeneratorLike: TypeAlias = Generator | PathLike


@lru_cache(maxsize=2)
def local_model(name: str) -> LocalModel:
    return LocalModel(name)


def as_generator(model: GeneratorLike) -> Generator:
    if isinstance(model, str | os.PathLike):
        return local_model(os.fspath(model))
    if not callable(model):
        raise UsageError(f"a generator is a model's name, a folder or a callable, not {model!r}")
    return model


def reply(generator: Generator, prompt: str, temperature: float = 0) -> str:
    text: object = generator(prompt, temperature)
    if not isinstance(text, str):
        raise UnusableReplyError(f"a generator must return text, not {text!r}")
    return text.strip()


def pick(generator: Generator, prompt: str, answers: Sequence[str]) -> tuple[str, float | None]:
    """One of `answers`, with its probability where the model shows it."""
    if isinstance(generator, LocalModel):
        answer, probability = next(generator._reader(prompt).ranked([f"{a}." for a in answers]))
        return answer.removesuffix("."), probability
    text = reply(generator, prompt)
    by_lower_case = {answer.lower(): answer for answer in answers}
    for word in re.findall(r"\w+", text.lower()):
        if word in by_lower_case:
            return by_lower_case[word], None
    raise UnusableReplyError(f"expected one of {', '.join(answers)}; the model said {text[:200]!r}")
