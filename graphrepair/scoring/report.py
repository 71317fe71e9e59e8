"""The result of scoring one system."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from graphrepair.batching.scratch import Spool
from graphrepair.edits.kinds import KINDS
from graphrepair.errors import UsageError
from graphrepair.formats.records import Record
from graphrepair.scoring import statistics
from graphrepair.scoring.agreement import agreement
from graphrepair.scoring.baselines import Constant, best_constant
from graphrepair.scoring.case import BAD_RECORD, DISTANCES, MISSES, SHARES, Case
from graphrepair.scoring.edit_metrics import NO_CHANGE
from graphrepair.scoring.joining import paired
from graphrepair.scoring.judging import Judge
from graphrepair.scoring.marks import Mark
from graphrepair.scoring.passes import Passes
from graphrepair.scoring.tally import Tally
from graphrepair.version import __version__


class Report:
    """What `score` returns. Intervals, baselines and agreement are worked out on first use.

    It holds counts. The records and their marks wait in temporary files, which go when it does.
    """

    def __init__(self, passes: Passes, judge: Judge, label: str = "scoring") -> None:
        self._passes, self._judge, self._options = passes, judge, judge.options
        self._tally, self._marks = Tally(), Spool[Mark]()
        for marks in passes.map(judge.marks, label):
            self._tally.add(marks)
            self._marks.add(marks)
        self._totals = self._tally.overall.totals()

    @property
    def n(self) -> int:
        """Every record counts, whatever is wrong with it."""
        return len(self._marks)

    @property
    def metrics(self) -> dict[str, float]:
        """Each from 0 to 1, and higher is better."""
        return {name: value for name, value in self._totals.items() if name in SHARES}

    @property
    def distances(self) -> dict[str, float]:
        """Mean graph edit distances. Each is exact when it equals its `_lower` bound."""
        return {name: value for name, value in self._totals.items() if name in DISTANCES}

    @property
    def unproven(self) -> int:
        """How many records have a value that is only a bound, because a search hit its budget."""
        return self._tally.unproven

    @property
    def signature(self) -> str:
        """The settings behind these figures. Scores are comparable when their signatures match."""
        options, matches = self._options, self._judge.matches
        parts = {
            "graphrepair": __version__,
            "task": "scripts" if options.scripts else "edits",
            "spelling": "raw" if options.raw else "canonical",
            "matcher": matches.name if matches else "none",
            "bleu": "13a,exp,effective-order",
            "bootstrap": f"{options.resamples},by-goal",
            "seed": options.seed,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """95% bootstrap intervals, resampled by goal. Empty when there is only one goal."""
        return statistics.intervals(self._marks, self._totals, self._options)

    @property
    def by_kind(self) -> dict[str, dict[str, float]]:
        """`n` and the metrics for each kind of reference. A record counts under all its kinds."""
        return {
            kind: {"n": sums.n, **sums.totals()}
            for kind in (*KINDS, "patch", NO_CHANGE)
            if (sums := self._tally.by_kind.get(kind))
        }

    @property
    def misses(self) -> dict[str, int]:
        """How many misses of `exact` fall in each class."""
        if "exact" not in self._totals:
            return {}
        counts = self._tally.misses
        return {
            miss: counts[miss] for miss in (*MISSES, BAD_RECORD) if counts[miss] or miss in MISSES
        }

    @cached_property
    def agreement(self) -> dict[str, float] | None:
        """How often two feedback texts about one script and fault get the same prediction."""
        return agreement(self._passes.records, self._marks)

    @cached_property
    def baselines(self) -> dict[str, Report]:
        """The reports for "no change" and "best constant", where the records allow them."""
        passes = self._passes.later()
        systems: dict[str, Callable[[Record], Record]] = {}
        if "exact" in self._totals:
            best = best_constant((mark.nominees for mark in self._marks), passes)
            systems = {"best constant": best, NO_CHANGE: Constant(None)}
        elif all(record.expected_field and record.has_script for record in passes.records):
            systems = {NO_CHANGE: Record.unchanged}
        return {
            name: Report(passes, replace(self._judge, baseline=system), f"scoring {name}")
            for name, system in systems.items()
        }

    @property
    def _constant(self) -> str | None:
        """A baseline's one prediction."""
        system = self._judge.baseline
        return system.prediction if isinstance(system, Constant) else None

    @property
    def problems(self) -> list[str]:
        """What is wrong with the gold data: bad references, and records that cannot be used."""
        return list(self._problems())

    def _problems(self) -> Iterator[str]:
        for mark in self._marks if self._tally.problems else ():
            yield from (f"{mark.place}: {text}" for text in mark.details.get("problems", ()))

    @property
    def details(self) -> list[dict[str, Any]]:
        """Each record's own values and class of miss, in order."""
        return [dict(mark.details) for mark in self._marks]

    def _cases(self) -> Iterator[Case]:
        """The records judged once more, with the scripts and edits that a mark leaves out."""
        for block in self._passes.records.blocks():
            yield from self._judge.cases(block)

    def against(self, other: Report) -> dict[str, statistics.Difference]:
        """A paired test, for each metric, of this system less another on the same records."""
        if self.signature != other.signature:
            raise UsageError("these two reports were scored with different settings")
        pairs = paired(self._marks, _id, other._marks, _id, "records of the other system")
        differences = {
            metric: value - other._totals[metric]
            for metric, value in self._totals.items()
            if metric in other._totals
        }
        return statistics.paired_test(map(_of_one_case, pairs), differences, self._options)

    def to_json(self) -> dict[str, Any]:
        """Everything but the details, as `score --json` prints it."""
        return {
            "n": self.n,
            "signature": self.signature,
            "metrics": self.metrics,
            "distances": self.distances,
            "intervals": {name: list(bounds) for name, bounds in self.intervals.items()},
            "by_kind": self.by_kind,
            "misses": self.misses,
            "agreement": self.agreement,
            "baselines": {
                name: {
                    "prediction": report._constant,
                    "metrics": report.metrics,
                    "distances": report.distances,
                }
                for name, report in self.baselines.items()
            },
            "unproven": self.unproven,
            "problems": self.problems,
        }

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={value:.3f}" for name, value in self._totals.items())
        return f"<Report n={self.n}, {figures}>"


def _id(mark: Mark) -> object:
    return mark.details["id"]


def _of_one_case(pair: tuple[Mark, Mark]) -> tuple[Mark, Mark]:
    ours, theirs = pair
    if ours.gold and theirs.gold and ours.gold != theirs.gold:
        raise UsageError(f"{ours.place} and {theirs.place} are not the same case")
    return pair
