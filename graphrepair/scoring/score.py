"""The entry point to scoring."""

from __future__ import annotations

from collections.abc import Iterable

from graphrepair.edits.matching import Matches, TextMatcher
from graphrepair.errors import UsageError
from graphrepair.formats.records import as_records
from graphrepair.scoring.case import Options
from graphrepair.scoring.joining import join
from graphrepair.scoring.paraphrases import shipped_matcher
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
) -> Report:
    """Score each record's `prediction` against its `references`, else its `edit`.

    `predictions` replace the records' own, joined by `id` or by position. `semantic`, or your own
    `matcher`, lets new text be a paraphrase. `raw` compares edits and edges as they were typed.
    With `scripts`, predictions are whole scripts. `label_blind` adds figures that ignore texts.

    >>> record = {"script": "a -> b", "edit": "insert 'x' after 1"}
    >>> metrics = score([record], predictions=["insert 'x' before 2"]).metrics
    >>> metrics["exact"], metrics["structural"]
    (0.0, 1.0)
    """
    if resamples < 1 or seed < 0:
        raise UsageError("resamples must be at least 1, and the seed cannot be negative")
    listed = list(as_records(records))
    if not listed:
        raise UsageError("there are no records to score")
    if predictions is not None:
        listed = join(listed, predictions, scripts)
    if semantic and matcher is None:
        matcher = shipped_matcher()
    options = Options(raw, scripts, label_blind, seed, resamples)
    return Report(listed, options, None if matcher is None else Matches(matcher))
