"""Fitting a corrector's networks to cases. Needs the model extra."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from graphrepair.correct.candidates import candidates
from graphrepair.correct.networks import ask, new_ranker, new_writer
from graphrepair.correct.prompts import NO_CHANGE, dot_prompt
from graphrepair.correct.training.cases import Case, split_by_goal
from graphrepair.correct.training.examples import Example, examples, matching
from graphrepair.correct.wording import grounding, prompt
from graphrepair.edits.kinds import Insert
from graphrepair.models.fitting import fit
from graphrepair.models.folder import RANKER_FILE, WRITER_FILE, Settings
from graphrepair.models.pretrained import best_device, restore_trained, save_trained
from graphrepair.models.ranker import Answered, Ranker

Progress = Callable[[str, int, int, float], None]

_RANKER_LEARNING_RATE = 7e-4
_WRITER_LEARNING_RATE = 1e-3
_FURTHER_TRAINING_SHARE = 0.7  # Of the learning rate, so as not to undo what is there.


@dataclass(frozen=True)
class Run:
    """One training run. `folder` gets its results and checkpoints."""

    cases: Sequence[Case]
    settings: Settings
    folder: Path
    start_from: Path | None
    progress: Progress

    def rate(self, from_scratch: float) -> float:
        return from_scratch * (_FURTHER_TRAINING_SHARE if self.start_from else 1)


def fit_ranker(run: Run) -> Settings:
    """Returns the settings with the temperature that calibrates the ranker."""
    torch.manual_seed(run.settings.seed)
    ranker = new_ranker(run.settings)
    if run.start_from:
        restore_trained(ranker, run.start_from / RANKER_FILE)
    kept, held_out = split_by_goal(run.cases)
    epoch_seeds = range(run.settings.seed, run.settings.seed + run.settings.epochs)
    fit(
        ranker,
        ([_answered(ranker, each) for each in examples(kept, seed)] for seed in epoch_seeds),
        ranker.loss,
        length_of=lambda example: sum(map(len, example[0].windows)),
        learning_rate=run.rate(_RANKER_LEARNING_RATE),
        seed=run.settings.seed,
        report=partial(run.progress, "ranker"),
        checkpoint=run.folder / "ranker.checkpoint",
    )
    save_trained(ranker, run.folder / RANKER_FILE)
    if not held_out:
        return run.settings
    unseen = [_answered(ranker, each) for each in examples(held_out, run.settings.seed)]
    return replace(run.settings, temperature=ranker.eval().best_temperature(unseen))


def _answered(ranker: Ranker, example: Example) -> Answered:
    options = candidates(example.script, with_claims=example.feedback is not None)
    question = ask(ranker, example.script, example.feedback, options)
    return question, [options.index(each) for each in example.acceptable]


def fit_writer(run: Run) -> None:
    torch.manual_seed(run.settings.seed)
    writer = new_writer(run.settings)
    if run.start_from:
        restore_trained(writer, run.start_from / WRITER_FILE)
    alone = run.settings.recipe == "seq2seq"
    pairs = list(_whole_edits(run.cases) if alone else dict.fromkeys(_wordings(run.cases)))
    fit(
        writer.to(best_device()),
        [pairs] * run.settings.epochs,
        writer.loss,
        length_of=lambda example: len(example[0]),
        learning_rate=run.rate(_WRITER_LEARNING_RATE),
        seed=run.settings.seed,
        report=partial(run.progress, "writer"),
        checkpoint=run.folder / "writer.checkpoint",
    )
    save_trained(writer, run.folder / WRITER_FILE)


def _whole_edits(cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    for case in cases:
        answers = [f"{each.patch}." for each in case.references] or [NO_CHANGE]
        yield dot_prompt(case.script, case.feedback), answers[0]


def _wordings(cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """Prompts and inserted texts; every sixth also without its feedback."""
    inserts = (
        (case, edit.text, place)
        for case in cases
        for reference in case.references
        for edit in reference.patch
        if isinstance(edit, Insert)
        # With several references, the feedback may be about another of them than this insert.
        if len(case.references) == 1 or grounding(edit.text, case.feedback) >= 0.5
        for place in matching(case.script, reference)[:1]
    )
    for count, (case, text, place) in enumerate(inserts):
        yield prompt(case.script, case.feedback, place), text
        if count % 6 == 0:
            yield prompt(case.script, None, place), text
