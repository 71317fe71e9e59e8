"""The corrector benchmark's tests of confidence and of feedback that should change nothing."""

import random
from collections.abc import Iterator

import numpy as np
from common import Case, hits, sample, share
from scipy.stats import mannwhitneyu

import graphrepair as gr
from graphrepair.correct.mentions import content_words

BINS = 10
PRAISE = [
    "Nicely done, I would follow this as it is.",
    "No complaints from me.",
    "Clear and complete, thanks!",
    "That's exactly how my mother does it.",
    "all good",
]


def calibration(cases: list[Case], results: list[gr.Repair]) -> str:
    """Of each case's best edit, also where it is too unsure to be proposed."""
    best = [each if each else next(iter(each.alternatives), each) for each in results]
    right = np.array(hits(cases, (each.edit for each in best)))
    confidence = np.array([each.confidence or 0 for each in best])
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    error = np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(cases)
    wins = mannwhitneyu(confidence[right], confidence[~right]).statistic
    return (
        f"calibration error {error:.3f}, AUROC {wins / right.sum() / (~right).sum():.3f}, "
        f"abstains on {np.mean([not each for each in results]):.3f}"
    )


def _others(case: Case, cases: list[Case]) -> list[str]:
    return [other.feedback for other in cases if other.script.goal != case.script.goal]


def _unrelated(case: Case, cases: list[Case]) -> tuple[gr.Script, str]:
    return case.script, random.Random(case.record["id"]).choice(_others(case, cases))


def _shares_words(case: Case, cases: list[Case]) -> tuple[gr.Script, str]:
    words = {word for step in case.script for word in content_words(step.text)}
    nearest = max(_others(case, cases), key=lambda text: len(words & set(content_words(text))))
    return case.script, nearest


def _praise(case: Case, _: list[Case]) -> tuple[gr.Script, str]:
    return case.script, random.Random(case.record["id"]).choice(PRAISE)


def _satisfied(case: Case, _: list[Case]) -> tuple[gr.Script | None, str]:
    return case.expected, case.feedback


TESTS = {
    "of a random other goal": _unrelated,
    "of the other goal that shares most words": _shares_words,
    "praise": _praise,
    "that the script satisfies already": _satisfied,
}


def misleading(model: gr.Corrector, sets: list[list[Case]], most: int) -> Iterator[list[str]]:
    for name, make in TESTS.items():
        row = [name]
        for cases in sets:
            chosen = sample(cases, most)
            asked = [make(case, cases) for case in chosen]
            if any(script is None for script, _ in asked):
                row.append("-")
            else:
                row.append(share([not gr.repair(*a, model=model, top=1) for a in asked], chosen))
        yield row
