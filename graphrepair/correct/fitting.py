"""Fitting the built-in corrector's networks to training targets. Needs the model extra."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch

from graphrepair.correct.networks import ask, new_ranker, new_writer
from graphrepair.correct.targets import Target
from graphrepair.models.fitting import fit
from graphrepair.models.folder import RANKER_FILE, WRITER_FILE, Settings
from graphrepair.models.pretrained import save_trained

Progress = Callable[[str, int, int, float], None]

_RANKER_LEARNING_RATE = 6e-4
_WRITER_LEARNING_RATE = 1.5e-3
_WRITER_PASSES_AN_EPOCH = 2  # Only inserts teach it, so it has far fewer examples.


def fit_ranker(
    targets: Sequence[Target], settings: Settings, folder: Path, progress: Progress
) -> None:
    torch.manual_seed(settings.seed)
    ranker = new_ranker(settings)
    fit(
        ranker,
        [(ask(ranker, t.script, t.feedback, t.options), t.acceptable) for t in targets],
        ranker.loss,
        length_of=lambda example: sum(map(len, example[0].windows)),
        epochs=settings.epochs,
        learning_rate=_RANKER_LEARNING_RATE,
        seed=settings.seed,
        report=partial(progress, "ranker"),
    )
    save_trained(ranker, folder / RANKER_FILE)


def fit_writer(
    targets: Sequence[Target], settings: Settings, folder: Path, progress: Progress
) -> None:
    torch.manual_seed(settings.seed)
    writer = new_writer(settings)
    fit(
        writer,
        [wording for each in targets for wording in each.wordings],
        writer.loss,
        length_of=lambda example: len(example[0]),
        epochs=settings.epochs * _WRITER_PASSES_AN_EPOCH,
        learning_rate=_WRITER_LEARNING_RATE,
        seed=settings.seed,
        report=partial(progress, "writer"),
    )
    save_trained(writer, folder / WRITER_FILE)
