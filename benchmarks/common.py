"""What the accuracy benchmarks share: cases, intervals, tables and plots."""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import graphrepair as gr

RESAMPLES = 2000


@dataclass(frozen=True)
class Case:
    record: dict
    script: gr.Script
    expected: gr.Script | None

    @property
    def feedback(self) -> str:
        return self.record["feedback"]

    @property
    def references(self) -> list[gr.Edit]:
        return [gr.parse_edit(text, on=self.script) for text in self.record["references"]]


def read_cases(path: Path, *, once_a_script: bool = False) -> list[Case]:
    cases = {}
    for number, record in enumerate(gr.read_records(path)):
        script, expected = (
            gr.loads(json.dumps(record[name])) if name in record else None
            for name in ("script", "expected")
        )
        cases.setdefault(repr(script) if once_a_script else number, Case(record, script, expected))
    return list(cases.values())


def sample(items: list, most: int | None) -> list:
    return items if most is None or most >= len(items) else random.Random(0).sample(items, most)


def command_line(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with the data sets")
    parser.add_argument("--builtin", help="a folder that `train` wrote, in place of ours")
    parser.add_argument("--limit", type=int, help="use only this many cases")
    return parser


class CachingCorrector(gr.BuiltinCorrector):
    """Runs the ranker once for each script and feedback, however many rows ask."""

    def __init__(self, folder: str | None) -> None:
        super().__init__(folder)
        self._known = {}

    def _beliefs(self, script: gr.Script, feedback: str | None) -> dict:
        if (key := (repr(script), feedback)) not in self._known:
            self._known[key] = super()._beliefs(script, feedback)
        return self._known[key]


class PlacingCorrector(CachingCorrector):
    """Leaves inserts unworded, for figures that ignore their text. The writer is slow."""

    def _wording(self, *_: object) -> str:
        return "(new step)"


def hits(cases: Sequence[Case], edits: Iterable[object], level: str = "place") -> list[bool]:
    """Whether each edit matches a reference. No edit is a miss."""
    report = gr.score(
        [case.record for case in cases],
        predictions=[None if edit is None else str(edit) for edit in edits],
        semantic=level == "semantic",
    )
    return [each[level] for each in report.details]


def share(flags: Sequence[bool], cases: Sequence[Case]) -> str:
    """The mean and its 95% interval, resampled by goal."""
    by_goal = defaultdict(list)
    for flag, case in zip(flags, cases, strict=True):
        by_goal[case.script.goal].append(flag)
    if not by_goal:
        return "no cases"
    groups = np.array([(sum(each), len(each)) for each in by_goal.values()])
    drawn = groups[np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))]
    low, high = np.quantile(drawn[..., 0].sum(1) / drawn[..., 1].sum(1), [0.025, 0.975])
    return f"{np.mean(flags):.2f} [{low:.2f}, {high:.2f}]"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(header)} |\n|---" + "|---:" * (len(header) - 1) + "|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def plot(path: Path, x_label: str, x: Sequence[float], lines: dict[str, Sequence[float]]) -> None:
    """Shares of scripts against `x`, as an SVG that is the same for the same figures."""
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    for label, values in lines.items():
        axes.plot(x, values, marker=".", label=label)
    axes.set(xlabel=x_label, ylabel="share of scripts", ylim=(0, None))
    axes.legend(frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "graphrepair"}):
        figure.savefig(path, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
