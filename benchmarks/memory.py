"""Repairs from memory beside FBNet's recipe and no memory, and the time of a look-up."""

import statistics
import tempfile
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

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
from graphrepair.memory.embedder import DEFAULT_EMBEDDER, pretrained_embedder

GROWTH_STEPS = 3
DIMENSIONS = 384


def papers_recipe(lessons: list[Case], model: gr.Corrector, threshold: float):
    """Embed the whole script, and pass the nearest lesson's feedback to the corrector."""

    def vectors(scripts: list[gr.Script]) -> np.ndarray:
        found = np.asarray(pretrained_embedder(DEFAULT_EMBEDDER)(list(map(str, scripts))))
        return found / np.linalg.norm(found, axis=1, keepdims=True)

    keys = vectors([lesson.script for lesson in lessons])

    def repair(script: gr.Script) -> gr.Repair:
        similarities = keys @ vectors([script])[0]
        if similarities.max() < threshold:
            return gr.Repair(None, script, None)
        return gr.repair(script, lessons[similarities.argmax()].feedback, model=model, top=1)

    return repair


def no_memory(model: gr.Corrector, min_confidence: float | None):
    def repair(script: gr.Script) -> gr.Repair:
        if found := gr.find(script, model=model, min_confidence=min_confidence):
            return gr.repair(script, at=found.step, model=model, top=1)
        return gr.Repair(None, script, None)

    return repair


def outcomes(repair, queries: list[Case]) -> tuple[list[bool], list[bool]]:
    """Which faulty scripts get the right edit, and which correct ones are changed."""
    fixed = hits(queries, (repair(query.script).edit for query in queries))
    return fixed, [bool(repair(query.expected)) for query in queries]


def accuracy(arguments, memory: gr.Memory) -> None:
    lessons = read_cases(arguments.data / "memory" / "lessons.jsonl")
    queries = sample(read_cases(arguments.data / "memory" / "queries.jsonl"), arguments.limit)
    model = PlacingCorrector(arguments.builtin)

    def from_memory(script: gr.Script) -> gr.Repair:
        return gr.repair(script, memory=memory, model=model, top=1)

    sizes = np.linspace(0, len(lessons), GROWTH_STEPS + 1 if arguments.plot else 2).astype(int)
    arrivals, growth = list(lessons), []
    np.random.default_rng(0).shuffle(arrivals)
    for size in sizes:
        memory.add_records(lesson.record for lesson in arrivals[len(memory) : size])
        growth.append(outcomes(from_memory, queries))
    rows = {
        "`repair --memory`": growth[-1],
        "no memory: `find`, then `repair --at`": outcomes(no_memory(model, None), queries),
        "the same, always naming a step": outcomes(no_memory(model, 0), queries),
        "FBNet's recipe, cosine 0.9": outcomes(papers_recipe(lessons, model, 0.9), queries),
        "the same, with no threshold": outcomes(papers_recipe(lessons, model, -1), queries),
    }
    print_table(
        [f"{len(memory)} lessons, {len(queries)} queries", "`place`", "Correct scripts changed"],
        ([name, *(share(flags, queries) for flags in row)] for name, row in rows.items()),
    )
    if arguments.plot:
        fixed, changed = np.mean(growth, axis=2).T
        lines = {"faulty, repaired from memory": fixed, "correct, changed": changed}
        plot(arguments.plot, "lessons in memory", sizes, lines)


class RandomEmbedder:
    """Vectors of the default's size at next to no cost, since embedding is not what is timed."""

    name = "random"

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        seed = zlib.crc32("".join(texts).encode())
        return np.random.default_rng(seed).standard_normal((len(texts), DIMENSIONS), np.float32)


def invented_lessons(count: int) -> Iterator[dict]:
    for number in range(count):
        steps = [f"part {part} of job {number}" for part in range(3)]
        yield {"script": {"steps": steps}, "feedback": f"job {number} is off", "edit": "remove 2"}


def median_milliseconds(work) -> str:
    times = []
    for _ in range(21):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return f"{1000 * statistics.median(times):.1f}"


def look_up(path: Path, count: int) -> None:
    script = gr.Script([f"step {number}" for number in range(7)])
    keys, asked = (RandomEmbedder()(["text"] * size) for size in (count, len(script) - 1))
    with gr.Memory(path, embedder=RandomEmbedder()) as memory:
        memory.add_records(invented_lessons(count))
        memory.search(script)
        rows = {
            "`Memory.search`, 7 steps": lambda: memory.search(script, top=8),
            "one NumPy product over all keys": lambda: (asked @ keys.T).max(axis=0).argmax(),
        }
        print_table(
            [f"Warm look-up in {len(memory):,} lessons", "Median ms"],
            ([name, median_milliseconds(work)] for name, work in rows.items()),
        )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--plot", type=Path, help="an SVG of accuracy as memory grows")
    parser.add_argument("--lessons", type=int, default=100_000, help="for the timed look-up")
    parser.add_argument("--only", choices=("accuracy", "speed"), help="print one table")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only != "speed":
            with gr.Memory(Path(folder, "lessons.db")) as memory:
                accuracy(arguments, memory)
        if arguments.only != "accuracy":
            look_up(Path(folder, "large.db"), arguments.lessons)


if __name__ == "__main__":
    main()
