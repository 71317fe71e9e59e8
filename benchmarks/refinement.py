"""`refine` under each sort of feedback, and plain sampling, on faulty and correct scripts."""

import statistics
from collections.abc import Callable
from functools import cache

from common import CachingCorrector, Case, command_line, hits, print_table, read_cases, sample

import graphrepair as gr
from graphrepair.errors import UnusableReplyError

GENERIC = "This script could be better. Improve it."
SAMPLES = 4

# From a script and its case to the final script, and one patch that leads there.
System = Callable[[gr.Script, Case], tuple[gr.Script, object]]


def refining(model: object, critic_for: Callable[[Case], object] = lambda _: None) -> System:
    def system(script: gr.Script, case: Case) -> tuple[gr.Script, object]:
        result = gr.refine(script, model=model, critic=critic_for(case))
        single = len(result.trail) == 1
        return result.script, result.trail[0] if single else gr.diff(script, result.script) or None

    return system


def specific(case: Case) -> Callable:
    """The case's own sentence, once. A correct script hears it too, and satisfies it already."""
    return lambda _, history: None if history else case.feedback


def generic(_: Case) -> Callable:
    return lambda _: GENERIC


def distance(script: gr.Script, case: Case) -> float:
    return gr.score([{"repaired": script, "expected": case.expected}]).distances["ged"]


def sampling(model: gr.LocalModel) -> System:
    """The best sample is the nearest to the expected script, which no real chooser could know."""

    @cache
    def samples(goal: str) -> list[gr.Script]:
        written = []
        for _ in range(SAMPLES):
            try:
                written.append(gr.generate(goal, model=model, temperature=1))
            except UnusableReplyError:
                written.append(gr.Script([]))
        return written

    def system(script: gr.Script, case: Case) -> tuple[gr.Script, object]:
        best = min(samples(script.goal), key=lambda each: distance(each, case))
        return best, gr.diff(script, best) or None

    return system


def row(name: str, system: System, cases: list[Case]) -> list[object]:
    from_faulty = [system(case.script, case) for case in cases]
    from_correct = [system(case.expected, case) for case in cases]
    fixed = hits(cases, (patch for _, patch in from_faulty))
    changed = sum(patch is not None for _, patch in from_faulty)
    harmed = sum(patch is not None for _, patch in from_correct)
    results = zip(from_faulty + from_correct, cases * 2, strict=True)
    mean = statistics.mean(distance(script, case) for (script, _), case in results)
    size = f"{len(cases)} + {len(cases)}"
    return [name, size, sum(fixed), changed - sum(fixed), harmed, f"{mean:.2f}"]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--generator", default="google/flan-t5-small")
    parser.add_argument("--asked", type=int, default=20, help="faulty scripts for the generator")
    parser.add_argument("--only", choices=("built-in", "generator"), help="print one model's rows")
    arguments = parser.parse_args()
    cases = read_cases(arguments.data / "feedback" / "dev.jsonl", once_a_script=True)
    cases = sample(cases, arguments.limit)
    builtin = CachingCorrector(arguments.builtin)
    generator = gr.LocalModel(arguments.generator, max_tokens=80)
    systems = {
        "built-in": {
            "left as they are": lambda script, _: (script, None),
            "no feedback (the default)": refining(builtin),
            "specific feedback": refining(builtin, specific),
            "generic feedback": refining(builtin, generic),
        },
        "generator": {
            "its own feedback": refining(generator),
            "specific feedback": refining(generator, specific),
            "generic feedback": refining(generator, generic),
            f"best of {SAMPLES} plain samples": sampling(generator),
        },
    }
    sets = {"built-in": cases, "generator": sample(cases, arguments.asked)}
    header = ["Faulty + correct", "Fixed", "Faulty, changed wrongly", "Correct, changed"]
    for model in [arguments.only] if arguments.only else systems:
        print_table(
            [arguments.generator if model == "generator" else model, *header, "Distance"],
            (row(name, system, sets[model]) for name, system in systems[model].items()),
        )


if __name__ == "__main__":
    main()
