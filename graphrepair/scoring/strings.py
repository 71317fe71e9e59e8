"""BLEU and ROUGE-L, from the packages that papers use."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sacrebleu.metrics.bleu import BLEU

_ORDER = 4
BLEU_COUNTS = 2 + 2 * _ORDER
# "remove step 3" has no 4-gram, so without `effective_order` a perfect set of removals scores 0.
_BLEU = BLEU(effective_order=True)


@lru_cache(maxsize=4096)
def bleu_counts(prediction: str, references: tuple[str, ...]) -> tuple[int, ...]:
    """What one record adds to corpus BLEU."""
    score = _BLEU.sentence_score(prediction, references)
    return score.sys_len, score.ref_len, *score.counts, *score.totals


def bleu(counts: Sequence[float]) -> float:
    length, reference_length, *ngrams = map(int, counts)
    score = BLEU.compute_bleu(
        ngrams[:_ORDER], ngrams[_ORDER:], length, reference_length, "exp", effective_order=True
    )
    return min(round(score.score / 100, 12), 1.0)


class _Words:
    """rouge-score's own tokens, except that letters beyond ASCII are not thrown away."""

    def tokenize(self, text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text.lower())


@cache
def _rouge() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rougeL"], tokenizer=_Words())


@lru_cache(maxsize=4096)
def rouge_l(prediction: str, references: tuple[str, ...]) -> float:
    return float(_rouge().score_multi(references, prediction)["rougeL"].fmeasure)
