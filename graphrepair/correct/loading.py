"""From whatever a user gives as `model` to a corrector."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from graphrepair.correct.builtin import BuiltinCorrector
from graphrepair.correct.chat import ChatCorrector
from graphrepair.correct.constrained import ConstrainedCorrector, TrainedModel
from graphrepair.correct.prompts import dot_prompt, instructed_prompt
from graphrepair.correct.protocol import Corrector
from graphrepair.errors import UsageError
from graphrepair.files import PathLike
from graphrepair.models.chat import ChatModel
from graphrepair.models.folder import SETTINGS_FILE, SHIPPED, is_model_folder, read_settings
from graphrepair.models.generator import local_model
from graphrepair.models.local import LocalModel

ModelLike: TypeAlias = Corrector | LocalModel | ChatModel | PathLike | None


@dataclass(frozen=True)
class TrainedFolder:
    """A path that differs, for caches and resumed batches, once its model is trained again."""

    path: Path
    written_at: int

    @classmethod
    def at(cls, path: PathLike) -> TrainedFolder:
        folder = Path(path).resolve()
        return cls(folder, (folder / SETTINGS_FILE).stat().st_mtime_ns)

    def __fspath__(self) -> str:
        return str(self.path)


def loaded(model: ModelLike) -> Corrector | LocalModel | ChatModel:
    """The model behind a name or a folder. The last few stay in memory."""
    if model is None:
        model = SHIPPED
    if isinstance(model, str | os.PathLike):
        if not is_model_folder(model):
            return local_model(os.fspath(model))
        return _trained(TrainedFolder.at(model))
    if not callable(model):
        raise UsageError(f"a model is a name, a folder or a callable, not {model!r}")
    return model


@lru_cache(maxsize=2)
def _trained(folder: TrainedFolder) -> Corrector:
    if read_settings(folder.path).recipe == "ranker":
        return BuiltinCorrector(folder)
    return ConstrainedCorrector(TrainedModel(folder), dot_prompt)


def as_corrector(model: ModelLike, history: Sequence[str] = ()) -> Corrector:
    """`history` tells of earlier rounds, for the models that can be told."""
    model = loaded(model)
    if isinstance(model, ChatModel):
        return ChatCorrector(model, history)
    if isinstance(model, LocalModel):
        return ConstrainedCorrector(model, partial(instructed_prompt, history=history))
    return model
