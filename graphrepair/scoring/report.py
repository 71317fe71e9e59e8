"""The result of scoring one system."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from graphrepair.edits.base import Patch
from graphrepair.edits.kinds import KINDS
from graphrepair.edits.matching import Matches
from graphrepair.errors import UsageError
from graphrepair.formats.records import Record
from graphrepair.scoring import statistics
from graphrepair.scoring.agreement import agreement
from graphrepair.scoring.baselines import answering, best_constant
from graphrepair.scoring.case import BAD_RECORD, DISTANCES, MISSES, SHARES, Case, Options
from graphrepair.scoring.edit_metrics import NO_CHANGE
from graphrepair.scoring.joining import matching_order
from graphrepair.scoring.judging import judge
from graphrepair.version import __version__


class Report:
    """What `score` returns. Intervals, baselines and agreement are worked out on first use."""

    def __init__(
        self, records: Sequence[Record], options: Options, matches: Matches | None
    ) -> None:
        self._options, self._matches = options, matches
        self._cases = judge(records, options, matches)
        self._totals = statistics.totals(self._cases)

    @property
    def n(self) -> int:
        """Every record counts, whatever is wrong with it."""
        return len(self._cases)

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
        return sum(case.unproven for case in self._cases)

    @property
    def signature(self) -> str:
        """The settings behind these figures. Scores are comparable when their signatures match."""
        options = self._options
        parts = {
            "graphrepair": __version__,
            "task": "scripts" if options.scripts else "edits",
            "spelling": "raw" if options.raw else "canonical",
            "matcher": self._matches.name if self._matches else "none",
            "bleu": "13a,exp,effective-order",
            "bootstrap": f"{options.resamples},by-goal",
            "seed": options.seed,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """95% bootstrap intervals, resampled by goal. Empty when there is only one goal."""
        return statistics.intervals(self._cases, self._options)

    @property
    def by_kind(self) -> dict[str, dict[str, float]]:
        """`n` and the metrics for each kind of reference. A record counts under all its kinds."""
        groups = {
            kind: [case for case in self._cases if kind in case.kinds]
            for kind in (*KINDS, "patch", NO_CHANGE)
        }
        return {
            kind: {"n": len(cases), **statistics.totals(cases)}
            for kind, cases in groups.items()
            if cases
        }

    @property
    def misses(self) -> dict[str, int]:
        """How many misses of `exact` fall in each class."""
        if "exact" not in self._totals:
            return {}
        counts = Counter(case.miss for case in self._cases)
        return {
            miss: counts[miss] for miss in (*MISSES, BAD_RECORD) if counts[miss] or miss in MISSES
        }

    @cached_property
    def agreement(self) -> dict[str, float] | None:
        """How often two feedback texts about one script and fault get the same prediction."""
        return agreement(self._cases)

    @cached_property
    def baselines(self) -> dict[str, Report]:
        """The reports for "no change" and "best constant", where the records allow them."""
        if "exact" in self._totals:
            answers = {"best constant": best_constant(self._cases), NO_CHANGE: Patch()}
            sets = {name: answering(self._cases, patch) for name, patch in answers.items()}
        elif all(case.record.expected_field and case.record.has_script for case in self._cases):
            sets = {NO_CHANGE: [case.record.unchanged() for case in self._cases]}
        else:
            sets = {}
        return {name: Report(each, self._options, self._matches) for name, each in sets.items()}

    @property
    def problems(self) -> list[str]:
        """What is wrong with the gold data: bad references, and records that cannot be used."""
        return [f"{case.record.place}: {text}" for case in self._cases for text in case.problems]

    @property
    def details(self) -> list[dict[str, Any]]:
        """Each record's own values and class of miss, in order."""
        return [case.details() for case in self._cases]

    def against(self, other: Report) -> dict[str, statistics.Difference]:
        """A paired test, for each metric, of this system less another on the same records."""
        if self.signature != other.signature:
            raise UsageError("these two reports were scored with different settings")
        our_ids, their_ids = ([case.record.id for case in r._cases] for r in (self, other))
        order = matching_order(our_ids, their_ids, "records of the other system")
        theirs = [other._cases[index] for index in order]
        for ours, partner in zip(self._cases, theirs, strict=True):
            if not (ours.unusable or partner.unusable) and _gold(ours) != _gold(partner):
                raise UsageError(
                    f"{ours.record.place} and {partner.record.place} are not the same case"
                )
        return statistics.paired_test(self._cases, theirs, self._options)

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
                    "prediction": report._cases[0].record.fields.get("prediction"),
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


def _gold(case: Case) -> object:
    return case.goal, {reference.patch for reference in case.references}
