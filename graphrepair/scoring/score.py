"""The entry point to scoring."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor

from graphrepair.batching.mapping import check_executor
from graphrepair.batching.scratch import Spool
from graphrepair.edits.matching import Matches, TextMatcher
from graphrepair.errors import UsageError
from graphrepair.formats.records import Record, as_records
from graphrepair.scoring.case import Options
from graphrepair.scoring.joining import join
from graphrepair.scoring.judging import Judge
from graphrepair.scoring.paraphrases import shipped_matcher
from graphrepair.scoring.passes import Passes, Progress, no_progress
from graphrepair.scoring.report import Report


def score(
    records: Iterable[object],
    *,
    predictions: Iterable[object] | None = None,
    semantic: bool = False,
    matcher: TextMatcher | None = None,
    raw: bool = False,
    scripts: bool = False,
    label_blind: bool = False,
    seed: int = Options.seed,
    resamples: int = Options.resamples,
    executor: Executor | None = None,
) -> Report:
    """Score each record's `prediction` against its `references`, else its `edit`.

    `predictions` replace the records' own, joined by `id` or by position. `semantic`, or your own
    `matcher`, lets new text be a paraphrase. `raw` compares edits and edges as they were typed.
    With `scripts`, predictions are whole scripts. `label_blind` adds figures that ignore texts.
    An `executor` shares out the work, and changes no figure.

    >>> record = {"script": "a -> b", "edit": "insert 'x' after 1"}
    >>> metrics = score([record], predictions=["insert 'x' before 2"]).metrics
    >>> metrics["exact"], metrics["structural"]
    (0.0, 1.0)
    """
    if resamples < 1 or seed < 0:
        raise UsageError("resamples must be at least 1, and the seed cannot be negative")
    check_executor(executor)
    if semantic and matcher is None:
        matcher = shipped_matcher()
    options = Options(raw, scripts, label_blind, seed, resamples)
    return score_spooled(Spool(as_records(records)), predictions, options, matcher, executor)


def score_spooled(
    records: Spool[Record],
    predictions: Iterable[object] | None,
    options: Options,
    matcher: TextMatcher | None,
    executor: Executor | None,
    progress: Progress = no_progress,
) -> Report:
    if not records:
        raise UsageError("there are no records to score")
    if predictions is not None:
        records = join(records, predictions, options.scripts)
    judge = Judge.of(records, options, None if matcher is None else Matches(matcher))
    return Report(Passes(records, executor, progress), judge)
