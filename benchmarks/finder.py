"""The mistake finder beside its controls, and what a finder of any accuracy gains and harms."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import (
    Case,
    PlacingCorrector,
    command_line,
    hits,
    plot,
    print_table,
    read_cases,
    sample,
    share,
)

import graphrepair as gr
from graphrepair.refining.choosing import touches
from graphrepair.refining.questioning import METHODS

REFUSED = -1  # No step's number and not None, so wrong on any script.


class Trial(NamedTuple):
    script: gr.Script
    right: set[int | None]  # {None} for a correct script.


def faulty_steps(case: Case) -> set[int]:
    numbers = [step.number for step in case.script]
    return {n for n in numbers for edit in case.references if touches(edit, case.script, n)}


def script_trials(cases: list[Case]) -> list[Trial]:
    faulty = [Trial(case.script, faulty_steps(case)) for case in cases]
    return faulty + [Trial(case.expected, {None}) for case in cases]


def trace_trials(path: Path) -> list[Trial]:
    return [
        Trial(gr.loads(json.dumps(record)), {None if index is None else index + 1})
        for record in gr.read_records(path)
        for index in [record["mistake_index"]]
    ]


def found_step(script: gr.Script, **options: object) -> int | None:
    try:
        return gr.find(script, **options).step
    except gr.LimitError:
        return REFUSED


def controls(trials: list[Trial]) -> dict[str, Callable[[gr.Script], int | None]]:
    """The constant and the rule are fitted to the trials that they are scored on."""
    overall, by_length = Counter(), defaultdict(Counter)
    for script, right in trials:
        overall.update(right - {None})
        by_length[len(script)].update(sorted(right, key=str))
    constant, chance = overall.most_common(1)[0][0], random.Random(0)
    return {
        "random step": lambda script: chance.randint(1, len(script)),
        "best constant step": lambda _: constant,
        "best answer for the length": lambda script: by_length[len(script)].most_common(1)[0][0],
        'always "none"': lambda _: None,
    }


def row(name: str, finder: Callable, trials: list[Trial]) -> list[object]:
    answers = {trial.script: finder(trial.script) for trial in trials}
    halves = [[t for t in trials if (None in t.right) == correct] for correct in (False, True)]
    if refused := sum(answers[trial.script] == REFUSED for trial in trials):
        name += f" ({refused} too long, counted wrong)"
    shares = (share([answers[t.script] in t.right for t in half], half) for half in halves)
    return [name, " + ".join(str(len(half)) for half in halves), *shares]


def rows(trials: list[Trial], model: gr.Corrector) -> Iterator[list[object]]:
    for name, finder in {"built-in": partial(found_step, model=model), **controls(trials)}.items():
        yield row(name, finder, trials)


def generator_rows(name: str, trials: list[Trial]) -> Iterator[list[object]]:
    model = gr.LocalModel(name, max_tokens=48)
    for method in METHODS:
        yield row(f"{name}, {method}", partial(found_step, model=model, method=method), trials)


def sweep(cases: list[Case], model: gr.Corrector, picture: Path | None) -> None:
    """A wrong finder names a random wrong step. Repairs at either place are run once and mixed."""
    chance = random.Random(0)

    def repair_at(script: gr.Script, steps: set[int]) -> object:
        at = chance.choice(sorted(steps))
        return gr.repair(script, at=at, model=model, top=1).edit

    def numbers(script: gr.Script) -> set[int]:
        return {step.number for step in script}

    told_right = np.mean(hits(cases, (repair_at(c.script, faulty_steps(c)) for c in cases)))
    told_wrong = np.mean(
        hits(cases, (repair_at(c.script, numbers(c.script) - faulty_steps(c)) for c in cases))
    )
    spoilt = np.mean([bool(repair_at(c.expected, numbers(c.expected))) for c in cases])
    accuracy = np.linspace(0, 1, 11)
    gain, harm = accuracy * told_right + (1 - accuracy) * told_wrong, (1 - accuracy) * spoilt
    lines = {"faulty, fixed": gain, "correct, changed": harm}
    print_table(
        ["Finder's accuracy", *(f"{each:.0%}" for each in accuracy)],
        ([name, *(f"{each:.2f}" for each in values)] for name, values in lines.items()),
    )
    even = (spoilt - told_wrong) / (spoilt - told_wrong + told_right)
    print(f"On {len(cases)} faulty and as many correct scripts, repair pays from {even:.0%}.\n")
    if picture:
        plot(picture, "accuracy of the simulated finder, %", 100 * accuracy, lines)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--generator", default="google/flan-t5-small", help="asked in three ways")
    parser.add_argument("--asked", type=int, default=30, help="faulty scripts for the generator")
    parser.add_argument("--traces", type=int, default=30, help="from each BIG-Bench task")
    parser.add_argument("--plot", type=Path, help="an SVG of the sweep")
    arguments = parser.parse_args()
    model = PlacingCorrector(arguments.builtin)
    cases = read_cases(arguments.data / "feedback" / "dev.jsonl", once_a_script=True)
    cases = sample(cases, arguments.limit)
    header = ["Finder", "Faulty + correct", "Faulty: step named", "Correct: left alone"]

    print("## feedback/dev.jsonl\n")
    asked = generator_rows(arguments.generator, script_trials(sample(cases, arguments.asked)))
    print_table(header, [*rows(script_trials(cases), model), *asked])
    sweep(cases, model, arguments.plot)
    print("## BIG-Bench Mistake\n")
    tasks = sorted((arguments.data / "bigbench-mistake").glob("*.jsonl"))
    traces = [trial for task in tasks for trial in sample(trace_trials(task), arguments.traces)]
    print_table(header, rows(traces, model))


if __name__ == "__main__":
    main()
