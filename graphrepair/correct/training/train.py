"""Training a corrector on a user's cases."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from graphrepair.correct.training.cases import Case, digest
from graphrepair.correct.training.examples import own_example
from graphrepair.errors import UsageError, located
from graphrepair.files import PathLike
from graphrepair.formats.records import as_records
from graphrepair.models import model_extra
from graphrepair.models.folder import (
    RECIPES,
    SHIPPED,
    Settings,
    new_folder,
    read_settings,
    write_settings,
)

BUILTIN = "builtin"


@dataclass(frozen=True)
class Training:
    """`skipped` names the cases whose references are none of the edits that the model ranks."""

    cases: int
    skipped: tuple[str, ...]


def train(
    records: Iterable[object],
    folder: PathLike,
    *,
    recipe: str | None = None,
    encoder: str | None = None,
    writer: str | None = None,
    start_from: PathLike | None = None,
    epochs: int = Settings.epochs,
    seed: int = Settings.seed,
    progress: Callable[[str, int, int, float], None] | None = None,
) -> Training:
    """Train a corrector, and write a folder that `repair(model=folder)` loads.

    `recipe` is "ranker", the built-in design, or "seq2seq", FBNet's. `start_from` is a trained
    folder or "builtin"; without it, training starts from the base models `encoder` and `writer`.
    `progress` is called with the network's name, batches done, batches in all, and the loss.
    After a kill, the same call goes on from the last checkpoint.
    """
    if epochs < 1:
        raise UsageError(f"epochs must be at least 1, not {epochs}")
    start = SHIPPED if start_from == BUILTIN else None if start_from is None else Path(start_from)
    settings = replace(_design(start, recipe, encoder, writer), epochs=epochs, seed=seed)
    cases: list[Case] = []
    skipped: list[str] = []
    for case in map(Case.of, as_records(records)):
        with located(case.place):
            if own_example(case).acceptable:
                cases.append(case)
            else:
                skipped.append(case.place)
    if not cases:
        raise UsageError("there is no case to train on: each needs a script, feedback and an edit")
    with model_extra():
        from graphrepair.correct.training.fitting import Run, fit_ranker, fit_writer

    with new_folder(folder, digest(cases, settings, _weights_digest(start))) as staged:
        run = Run(cases, settings, staged, start, progress or (lambda *_: None))
        if settings.recipe == "ranker":
            settings = fit_ranker(run)
        fit_writer(run)
        write_settings(staged, settings)
    return Training(len(cases), tuple(skipped))


def _design(
    start: Path | None, recipe: str | None, encoder: str | None, writer: str | None
) -> Settings:
    if start is not None:
        if recipe or encoder or writer:
            raise UsageError("a model to start from brings its own recipe, encoder and writer")
        return read_settings(start)
    if recipe is not None and recipe not in RECIPES:
        raise UsageError(f"unknown recipe {recipe!r}; choose {' or '.join(RECIPES)}")
    if recipe == "seq2seq" and encoder:
        raise UsageError("the seq2seq recipe has no encoder; name its base model as the writer")
    return Settings(
        recipe=recipe or Settings.recipe,
        encoder=_anchored(encoder or Settings.encoder),
        writer=_anchored(writer or Settings.writer),
    )


def _anchored(name: str) -> str:
    """A base model in a local folder must still be found from another working directory."""
    return os.path.abspath(name) if os.path.isdir(name) else name


def _weights_digest(folder: Path | None) -> list[str]:
    files = sorted(folder.glob("*.safetensors")) if folder else []
    return [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
