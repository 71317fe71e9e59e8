"""Totals, bootstrap intervals and a paired test, all with the goal as the unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

import numpy as np

from graphrepair.scoring.assignment import Matrix
from graphrepair.scoring.case import DISTANCES, SHARES, Case, Options
from graphrepair.scoring.strings import BLEU_COUNTS, bleu

Interval = tuple[float, float]

_TIE = 1e-12


@dataclass(frozen=True)
class Difference:
    """One system's value less another's. `p` is two-sided; `interval` is 95%, if there is one."""

    difference: float
    p: float
    interval: Interval | None


def _counts(case: Case, metric: str) -> tuple[float, ...] | None:
    """What a case adds to a metric. Counts add up, so they can be resampled."""
    if metric == "bleu":
        return case.bleu_counts
    return (case.values[metric], 1) if metric in case.values else None


def _value(metric: str, counts: Sequence[float]) -> float:
    if metric == "bleu":
        return bleu(counts)
    return counts[0] / counts[1] if counts[1] else float("nan")


def _values(metric: str, rows: Matrix) -> Matrix:
    return np.array([_value(metric, row) for row in rows.tolist()])


def totals(cases: Sequence[Case]) -> dict[str, float]:
    """Each metric that any of `cases` has."""
    found = {}
    for metric in SHARES + DISTANCES:
        if rows := [counts for case in cases if (counts := _counts(case, metric))]:
            found[metric] = _value(metric, [fsum(column) for column in zip(*rows, strict=True)])
    return found


def _by_goal(cases: Sequence[Case], goals: Sequence[str], metric: str) -> Matrix:
    row_of = {goal: row for row, goal in enumerate(sorted(set(goals)))}
    rows = np.zeros((len(row_of), BLEU_COUNTS if metric == "bleu" else 2))
    for case, goal in zip(cases, goals, strict=True):
        rows[row_of[goal]] += _counts(case, metric) or 0
    return rows


def _resampled(metric: str, rows: Matrix, options: Options) -> Matrix:
    """The same seed draws the same goals for every metric and system, which pairs them."""
    random = np.random.default_rng(options.seed)
    draws = (random.integers(len(rows), size=len(rows)) for _ in range(options.resamples))
    return _values(metric, np.array([rows[draw].sum(axis=0) for draw in draws]))


def _middle_95(values: Matrix) -> Interval:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def intervals(cases: Sequence[Case], options: Options) -> dict[str, Interval]:
    """Empty for a single goal, where resampling would claim certainty."""
    goals = [case.goal for case in cases]
    if len(set(goals)) < 2:
        return {}
    return {
        metric: _middle_95(_resampled(metric, _by_goal(cases, goals, metric), options))
        for metric in totals(cases)
    }


def paired_test(
    ours: Sequence[Case], theirs: Sequence[Case], options: Options
) -> dict[str, Difference]:
    """Approximate randomisation: how often does swapping whole goals give so large a gap?"""
    goals = [case.goal for case in ours]
    our_totals, their_totals = totals(ours), totals(theirs)
    results = {}
    for metric in filter(their_totals.__contains__, our_totals):
        first, second = _by_goal(ours, goals, metric), _by_goal(theirs, goals, metric)
        observed = our_totals[metric] - their_totals[metric]
        random = np.random.default_rng(options.seed)
        gaps = second - first
        swapped = np.array(
            [random.integers(2, size=len(gaps)) @ gaps for _ in range(options.resamples)]
        )
        by_chance = _values(metric, first.sum(axis=0) + swapped)
        by_chance -= _values(metric, second.sum(axis=0) - swapped)
        as_large = int((~(abs(by_chance) < abs(observed) - _TIE)).sum())
        spread = _resampled(metric, first, options) - _resampled(metric, second, options)
        results[metric] = Difference(
            observed,
            (as_large + 1) / (options.resamples + 1),
            _middle_95(spread) if len(first) > 1 else None,
        )
    return results
