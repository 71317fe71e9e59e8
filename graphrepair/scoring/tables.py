"""Reports as tables: what the terminal, Markdown, LaTeX and the HTML page all show."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from graphrepair.scoring.case import DISTANCES, SHARES
from graphrepair.scoring.report import Report

_BY_KIND = ("exact", "structural", "place", "semantic")
_MISSING = "-"


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def tables(systems: Mapping[str, Report], against: str | None = None) -> list[Table]:
    """`against` names the system that each of the others is tested against."""
    found = [_scores(systems)]
    if against is not None:
        found += [_test(name, systems, against) for name in systems if name != against]
    found += [_by_kind(name, report) for name, report in systems.items()]
    found += [_misses(systems), _agreement(systems)]
    return [table for table in found if table.rows]


def notes(systems: Mapping[str, Report]) -> list[str]:
    first = next(iter(systems.values()))
    lines = []
    if constant := first.baselines.get("best constant"):
        lines.append(f"best constant: {constant._constant or 'no change'}")
    if first.misses.get("wrong text") and "semantic" not in first.metrics:
        lines.append('"wrong text" includes rewordings; --semantic tells them apart')
    lines += [
        f"{name}: the graph search hit its budget on {report.unproven} records, so their distances "
        "are upper bounds and their other scores are lower bounds"
        for name, report in systems.items()
        if report.unproven
    ]
    return [*lines, f"signature: {first.signature}"]


def _figure(value: float | None) -> str:
    return _MISSING if value is None else f"{value:.3f}"


def _interval(bounds: tuple[float, float] | None) -> str:
    return f" [{bounds[0]:.3f}, {bounds[1]:.3f}]" if bounds else ""


def _shown_metrics(reports: list[Report]) -> list[str]:
    """A lower bound gets a row only when it differs from its distance."""
    present = {name for report in reports for name in report.metrics | report.distances}
    inexact = any(report.unproven for report in reports)
    return [
        name
        for name in SHARES + DISTANCES
        if name in present and (inexact or not name.endswith("_lower"))
    ]


def _scores(systems: Mapping[str, Report]) -> Table:
    baselines = next(iter(systems.values())).baselines
    rows = [
        [
            name,
            *(
                _figure(r._totals.get(name)) + _interval(r.intervals.get(name))
                for r in systems.values()
            ),
            *(_figure(baseline._totals.get(name)) for baseline in baselines.values()),
        ]
        for name in _shown_metrics(list(systems.values()))
    ]
    counts = ["n", *(str(report.n) for report in (*systems.values(), *baselines.values()))]
    return Table("Scores, with 95% intervals", ["metric", *systems, *baselines], [*rows, counts])


def _test(name: str, systems: Mapping[str, Report], against: str) -> Table:
    results = systems[name].against(systems[against])
    rows = [
        [metric, f"{result.difference:+.3f}{_interval(result.interval)}", f"{result.p:.3f}"]
        for metric in _shown_metrics([systems[name], systems[against]])
        if (result := results.get(metric))
    ]
    return Table(f"Paired test: {name} less {against}", ["metric", "difference", "p"], rows)


def _by_kind(name: str, report: Report) -> Table:
    metrics = [metric for metric in _BY_KIND if metric in report.metrics]
    rows = [
        [kind, str(values["n"]), *(_figure(values[metric]) for metric in metrics)]
        for kind, values in report.by_kind.items()
    ]
    return Table(f"By kind of reference: {name}", ["kind", "n", *metrics], rows)


def _misses(systems: Mapping[str, Report]) -> Table:
    counts = [report.misses for report in systems.values()]
    classes = dict.fromkeys(miss for each in counts for miss in each)
    rows = [[miss, *(str(each.get(miss, 0)) for each in counts)] for miss in classes]
    return Table("Misses of exact match", ["class", *systems], rows)


def _agreement(systems: Mapping[str, Report]) -> Table:
    levels = ["exact", "structural", "place"]
    rows = [
        [name, str(found["pairs"]), *(_figure(found[level]) for level in levels)]
        for name, report in systems.items()
        if (found := report.agreement)
    ]
    return Table("Agreement between feedback on one fault", ["system", "pairs", *levels], rows)
