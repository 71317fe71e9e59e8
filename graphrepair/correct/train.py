"""Training the built-in corrector on a user's cases."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from graphrepair.correct.targets import Target, target
from graphrepair.edits.apply import run
from graphrepair.errors import UsageError, located
from graphrepair.files import PathLike
from graphrepair.formats.records import Record, as_records
from graphrepair.models import model_extra
from graphrepair.models.folder import Settings, new_folder


@dataclass(frozen=True)
class Training:
    """`skipped` names the cases whose references are none of the edits that the model ranks."""

    cases: int
    skipped: tuple[str, ...]


def train(
    records: Iterable[object],
    folder: PathLike,
    *,
    encoder: str = Settings.encoder,
    writer: str = Settings.writer,
    epochs: int = Settings.epochs,
    seed: int = Settings.seed,
    progress: Callable[[str, int, int, float], None] | None = None,
) -> Training:
    """Train from the base models, and write a folder that `repair(model=folder)` loads.

    `progress` is called with the network's name, batches done, batches in all, and the loss.
    """
    if epochs < 1:
        raise UsageError(f"epochs must be at least 1, not {epochs}")
    targets = [(record.place, _target(record)) for record in as_records(records)]
    usable = [each for _, each in targets if each.acceptable]
    if not usable:
        raise UsageError("there is no case to train on: each needs a script, feedback and an edit")
    with model_extra():
        from graphrepair.correct.fitting import fit_ranker, fit_writer

    settings = Settings(
        encoder=_anchored(encoder), writer=_anchored(writer), epochs=epochs, seed=seed
    )
    with new_folder(folder, settings) as staged:
        for fit in (fit_ranker, fit_writer):
            fit(usable, settings, staged, progress or (lambda *_: None))
    return Training(len(usable), tuple(place for place, each in targets if not each.acceptable))


def _anchored(name: str) -> str:
    """A base model in a local folder must still be found from another working directory."""
    return os.path.abspath(name) if os.path.isdir(name) else name


def _target(record: Record) -> Target:
    with located(record.place):
        script, references = record.script, record.references()
        if not references:
            raise UsageError('the record has no "references" and no "edit"')
        outcomes = [run(script, reference) for reference in references if reference is not None]
        return target(script, record.feedback(), outcomes)
