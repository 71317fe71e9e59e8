"""The counts behind a report."""

from __future__ import annotations

from collections import Counter, defaultdict

from graphrepair.scoring.marks import Mark
from graphrepair.scoring.statistics import Sums, counts_of


class Tally:
    def __init__(self) -> None:
        self.overall = Sums()
        self.by_kind: dict[str, Sums] = defaultdict(Sums)
        self.misses: Counter[str | None] = Counter()
        self.unproven = self.answered = self.problems = 0
        self.newly_unusable = 0  # A record that carries an error has been reported before.

    def add(self, marks: list[Mark]) -> None:
        rows = [counts_of(mark) for mark in marks]
        self.overall.add(rows)
        for kind in {kind for mark in marks for kind in mark.kinds}:
            self.by_kind[kind].add([r for r, m in zip(rows, marks, strict=True) if kind in m.kinds])
        for mark in marks:
            self.misses[mark.details.get("miss")] += 1
            self.unproven += mark.unproven
            self.answered += mark.has_answer
            self.problems += "problems" in mark.details
            self.newly_unusable += mark.gold is None and not mark.has_error
