"""Every back end beside a word-overlap rule and the best constant answer, on both dev sets."""

import re
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from multiprocessing import get_context

from common import (
    Case,
    PlacingCorrector,
    command_line,
    hits,
    print_table,
    read_cases,
    sample,
    share,
)
from doubt import calibration, misleading

import graphrepair as gr
from graphrepair.errors import UnusableReplyError

KINDS = ("insert", "remove", "reorder", "order", "unorder")
SMALL_MODELS = ["google/flan-t5-small", "HuggingFaceTB/SmolLM2-135M-Instruct"]
TIMED_CASES = 60
NO_FEEDBACK = "Something is wrong with this script."


def word_overlap(script: gr.Script, feedback: str) -> gr.Edit:
    """Exchange the two steps that share most words with the feedback, or remove a clear winner."""

    def shared(step: gr.Step) -> int:
        words = (set(re.findall(r"\w{3,}", text.lower())) for text in (step.text, feedback))
        return len(set.intersection(*words) - {"the", "and"})

    best, second, *_ = sorted(script, key=shared, reverse=True)
    return gr.Reorder(best.number, second.number) if shared(second) else gr.Remove(best.number)


def constant_edits(cases: list[Case]) -> list[str]:
    """The three answers that are right most often, chosen on these very cases."""
    counts = Counter(str(edit) for case in cases for edit in case.references)
    tried = [edit for edit, _ in counts.most_common(10)]
    return sorted(tried, key=lambda edit: -sum(hits(cases, [edit] * len(cases))))[:3]


@dataclass
class Run:
    """One back end on one set."""

    name: str
    model: object
    cases: list[Case]

    @cached_property
    def results(self) -> list[gr.Repair]:
        return [self._repair(case.script, case.feedback) for case in self.cases]

    def _repair(self, script: gr.Script, feedback: str, top: int = 3) -> gr.Repair:
        try:
            return gr.repair(script, feedback, model=self.model, top=top)
        except UnusableReplyError:
            return gr.Repair(None, script, None)

    @cached_property
    def placed(self) -> list[bool]:
        return hits(self.cases, (result.edit for result in self.results))

    @cached_property
    def meant(self) -> list[bool]:
        return hits(self.cases, (result.edit for result in self.results), "semantic")

    def among_three(self) -> list[bool]:
        """Where the model abstains, the three edits that it shows as passed over."""
        shown = [[r.edit for r in (each, *each.alternatives) if r] for each in self.results]
        ranks = zip(*((edits + [None] * 3)[:3] for edits in shown), strict=True)
        return list(map(any, zip(*(hits(self.cases, rank) for rank in ranks), strict=True)))

    def without_feedback(self, placing: PlacingCorrector) -> list[bool]:
        scripts = {repr(case.script): case.script for case in self.cases}

        @cache
        def edit(key: str) -> object:
            if not isinstance(self.model, gr.BuiltinCorrector):
                return self._repair(scripts[key], NO_FEEDBACK, top=1).edit
            return gr.refine(scripts[key], model=placing, rounds=1, min_confidence=0).trail[0]

        return hits(self.cases, (edit(repr(case.script)) for case in self.cases))

    def summary(self, placing: PlacingCorrector) -> list[object]:
        inserts = [
            index
            for index, result in enumerate(self.results)
            if self.placed[index] and result.edit.kind == "insert"
        ]
        worded = share([self.meant[i] for i in inserts], [self.cases[i] for i in inserts])
        columns = (self.placed, self.among_three(), self.without_feedback(placing))
        return [
            self.name,
            len(self.cases),
            *(share(flags, self.cases) for flags in columns),
            f"{worded} of {len(inserts)}" if inserts else "-",
        ]

    def by_kind(self) -> Iterator[str]:
        """A case counts under each kind among its references."""
        for kind in KINDS:
            flags = [
                placed
                for placed, case in zip(self.placed, self.cases, strict=True)
                if any(edit.kind == kind for edit in case.references)
            ]
            yield f"{statistics.mean(flags):.2f} of {len(flags)}" if flags else "-"

    def by_level(self) -> str:
        edits = [result.edit for result in self.results]
        levels = {name: hits(self.cases, edits, name) for name in ("exact", "structural")}
        levels["semantic"] = self.meant
        return ", ".join(f"{name} {statistics.mean(flags):.3f}" for name, flags in levels.items())


def timing(name: str, model: object, cases: list[Case]) -> list[str]:
    script, start = gr.Script(["get the bike", "ride to the park"]), time.perf_counter()
    gr.repair(script, "Riding with no helmet is dangerous", model=model, allow=["insert"])
    loading, seconds = time.perf_counter() - start, []
    for case in cases:
        start = time.perf_counter()
        gr.repair(case.script, case.feedback, model=model)
        seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    figures = (statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1], gigabytes)
    return [name, f"{loading:.0f}", *(f"{each:.2f}" for each in figures)]


def speed(models: dict[str, object], cases: list[Case]) -> None:
    """Each model in a fresh process, so that its load time and peak memory are its own."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        print_table(
            ["Back end", "First repair, s", "Median s", "90th percentile s", "Peak GB"],
            (pool.submit(timing, *each, cases).result() for each in models.items()),
        )


def report(
    name: str, own: Run, placing: PlacingCorrector, others: dict, most_for_others: int
) -> None:
    cases, constants = own.cases, constant_edits(own.cases)
    runs = [
        own,
        Run("word-overlap rule", word_overlap, cases),
        Run(f"constant, `{constants[0]}`", lambda *_: constants, cases),
        *(Run(label, model, sample(cases, most_for_others)) for label, model in others.items()),
    ]
    print(f"## {name}/dev.jsonl\n")
    header = ["Back end", "Cases", "`place`", "Among three", "Without feedback"]
    print_table([*header, "Inserted text"], (run.summary(placing) for run in runs))
    print_table(["`place`", *KINDS], ([run.name, *run.by_kind()] for run in runs))
    print(f"Built-in: {own.by_level()}; {calibration(cases, own.results)}.\n")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--models", nargs="*", default=SMALL_MODELS, help="names or folders")
    parser.add_argument("--chat", nargs=2, metavar=("NAME", "URL"), help="a chat server's model")
    parser.add_argument("--others", type=int, default=20, help="cases for those back ends")
    parser.add_argument("--misleading", type=int, default=200, help="cases for each such test")
    parser.add_argument("--only", choices=("accuracy", "speed"), help="print only those tables")
    arguments = parser.parse_args()
    builtin = gr.BuiltinCorrector(arguments.builtin)
    others = {name: name for name in arguments.models}
    if arguments.chat:
        name, url = arguments.chat
        others[f"chat, {name}"] = gr.ChatModel(name, base_url=url, max_tokens=100)

    sets = {n: read_cases(arguments.data / n / "dev.jsonl") for n in ("interscript", "feedback")}
    if arguments.only != "accuracy":
        timed = {"built-in": arguments.builtin, **{name: name for name in arguments.models[:1]}}
        speed(timed, sample([*sets["interscript"], *sets["feedback"]], TIMED_CASES))
    if arguments.only != "speed":
        placing = PlacingCorrector(arguments.builtin)
        for name, cases in sets.items():
            own = Run("built-in", builtin, sample(cases, arguments.limit))
            report(name, own, placing, others, arguments.others)
        print("## Share of repairs that propose no change\n")
        print_table(
            ["Feedback", *sets], misleading(placing, [*sets.values()], arguments.misleading)
        )


if __name__ == "__main__":
    main()
