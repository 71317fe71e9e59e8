"""Totals, bootstrap intervals and a paired test, all with the goal as the unit."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from math import fsum

import numpy as np

from graphrepair.scoring.assignment import Matrix
from graphrepair.scoring.case import DISTANCES, SHARES, Options
from graphrepair.scoring.marks import Mark
from graphrepair.scoring.strings import BLEU_COUNTS, bleu

Interval = tuple[float, float]

_TIE = 1e-12
# More goals are pooled at random into this many groups. Sums of independent goals are independent
# too, so the intervals and the test stay valid, while their time and memory stop growing.
_MOST_UNITS = 10_000

# A row of counts has these columns for each metric: what a record adds to it, and then 1.
_WIDTHS = {metric: BLEU_COUNTS + 1 if metric == "bleu" else 2 for metric in SHARES + DISTANCES}
_ENDS = list(accumulate(_WIDTHS.values(), initial=0))
_COLUMNS = {metric: slice(*ends) for metric, ends in zip(_WIDTHS, pairwise(_ENDS), strict=True)}


@dataclass(frozen=True)
class Difference:
    """One system's value less another's. `p` is two-sided; `interval` is 95%, if there is one."""

    difference: float
    p: float
    interval: Interval | None


def counts_of(mark: Mark) -> list[float]:
    """What a record adds to each metric. Counts add up, so they can be resampled."""
    row = [0.0] * _ENDS[-1]
    for metric in _COLUMNS.keys() & mark.details.keys():
        row[_COLUMNS[metric]] = mark.details[metric], 1
    if mark.bleu_counts:
        row[_COLUMNS["bleu"]] = *mark.bleu_counts, 1
    return row


def _value(metric: str, counts: Sequence[float]) -> float:
    if metric == "bleu":
        return bleu(counts[:-1])
    return counts[0] / counts[1] if counts[1] else float("nan")


def _values(metric: str, rows: Matrix) -> Matrix:
    return np.array([_value(metric, row) for row in rows.tolist()])


class Sums:
    """Rows of counts, added up."""

    def __init__(self) -> None:
        self.n = 0
        self._row = self._rounded_off = [0.0] * _ENDS[-1]

    def add(self, rows: list[list[float]]) -> None:
        self.n += len(rows)
        columns = list(zip(self._row, self._rounded_off, *rows, strict=True))
        self._row = [fsum(column) for column in columns]
        # Carried on, so that the order of the records does not show in the last digit.
        self._rounded_off = [
            fsum((*column, -total)) for column, total in zip(columns, self._row, strict=True)
        ]

    def totals(self) -> dict[str, float]:
        """Each metric that any of the records has."""
        counts = {metric: self._row[columns] for metric, columns in _COLUMNS.items()}
        return {metric: _value(metric, each) for metric, each in counts.items() if each[-1]}


def _by_goal(rows: Iterable[tuple[str, list[float]]]) -> Matrix:
    sums: dict[str, Matrix] = {}
    rest = iter(rows)
    for goal, row in rest:
        sums[goal] = sums.get(goal, 0) + np.array(row)
        if len(sums) > _MOST_UNITS:
            pooled = np.zeros((_MOST_UNITS, len(row)))
            for each, counts in chain(sums.items(), rest):
                pooled[zlib.crc32(ascii(each).encode()) % _MOST_UNITS] += counts
            return pooled
    return np.array([sums[goal] for goal in sorted(sums)])


def _resampled(metric: str, rows: Matrix, options: Options) -> Matrix:
    """The same seed draws the same goals for every metric and system, which pairs them."""
    random = np.random.default_rng(options.seed)
    draws = (random.integers(len(rows), size=len(rows)) for _ in range(options.resamples))
    return _values(metric, np.array([rows[draw].sum(axis=0) for draw in draws]))


def _middle_95(values: Matrix) -> Interval:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def intervals(
    marks: Iterable[Mark], metrics: Iterable[str], options: Options
) -> dict[str, Interval]:
    """Empty for a single goal, where resampling would claim certainty."""
    rows = _by_goal((mark.goal, counts_of(mark)) for mark in marks)
    if len(rows) < 2:
        return {}
    return {
        metric: _middle_95(_resampled(metric, rows[:, _COLUMNS[metric]].copy(), options))
        for metric in metrics
    }


def paired_test(
    pairs: Iterable[tuple[Mark, Mark]], differences: dict[str, float], options: Options
) -> dict[str, Difference]:
    """Approximate randomisation: how often does swapping whole goals give so large a gap?"""
    both = _by_goal((ours.goal, counts_of(ours) + counts_of(theirs)) for ours, theirs in pairs)
    results = {}
    for metric, observed in differences.items():
        first, second = (side[:, _COLUMNS[metric]].copy() for side in np.hsplit(both, 2))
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
