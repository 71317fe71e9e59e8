"""The engine beside pydot, networkx and pygraphviz on proScript dev, and alone on large scripts."""

import argparse
import json
import multiprocessing
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import engine_peers as peers

import graphrepair as gr

SIZES = (10, 100, 1_000, 10_000)
SHAPES = ("chain", "wide layers", "chain of one text")
BLOCK = 50  # Cases that one side runs before the other's turn, so that both meet the same noise.


class Case(NamedTuple):
    dot: str
    script: gr.Script
    graph: object
    edit: gr.Edit
    text: str
    other: gr.Edit


def make_case(record: dict, chance: random.Random) -> Case:
    """One script, an edit of a published kind, and another edit that is the same or near."""
    source = gr.loads(json.dumps(record))
    texts = {str(step.number): step.text for step in source}
    edges = [(a.removeprefix("step"), b.removeprefix("step")) for a, b in source.edges]
    dot = gr.dumps(gr.Script(texts, edges, goal=source.goal))
    script = gr.loads(dot)
    order = script.precedes
    numbers = [step.number for step in script]
    covers = [
        (a, b)
        for a, b in ((int(a), int(b)) for a, b in edges)
        if not any(order(a, c) and order(c, b) for c in numbers)
    ]
    a, b = chance.choice(covers)
    free = [(c, d) for c, d in combinations(numbers, 2) if not order(c, d) and not order(d, c)]
    pairs = [
        (gr.Insert("look around", gr.After(a)), gr.Insert("look around", gr.Before(b))),
        (gr.Remove(a), gr.Remove(b)),
        (gr.Reorder(a, b), gr.Reorder(b, a)),
        (gr.Unorder(a, b), gr.Reorder(a, b)),
        *[(gr.Order(c, d), gr.Order(d, c)) for c, d in free[:1]],
    ]
    edit, other = chance.choice(pairs)
    return Case(dot, script, script.to_networkx(), edit, str(edit), other)


def check_agreement(cases: list[Case]) -> None:
    for case in cases:
        theirs = peers.labelled_closure(case.graph, case.edit)
        assert peers.labelled_closure(case.script.apply(case.edit).to_networkx(), None) == theirs
        verdict = gr.equivalent(case.edit, case.other, on=case.script)
        assert bool(verdict) == peers.equivalent(case.graph, case.edit, case.other)


def race(cases: list[Case], rounds: int, *sides: Callable[[Case], object]) -> list[float]:
    """Each side's CPU milliseconds a case, in the median round."""
    totals = [[0.0] * rounds for _ in sides]
    for side in sides:
        side(cases[0])  # Imports and grammars load once a process.
    for turn in range(rounds):
        for first in range(0, len(cases), BLOCK):
            for side, total in zip(sides, totals, strict=True):
                start = time.process_time()
                for case in cases[first : first + BLOCK]:
                    side(case)
                total[turn] += time.process_time() - start
    return [1000 * statistics.median(total) / len(cases) for total in totals]


def start_up(dot: str, rounds: int) -> list[float]:
    """Median wall milliseconds of `graphrepair apply`, and of importing the peers."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "script.dot"
        path.write_text(dot, encoding="utf-8")
        ours = ["-m", "graphrepair", "apply", str(path), "remove step 2"]
        # Both sides start from compiled modules, as they do once installed.
        settings = {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        run = partial(
            subprocess.run, env=os.environ | settings, check=True, capture_output=True, text=True
        )
        run([sys.executable, "-c", peers.IMPORTS])
        assert "torch" not in run([sys.executable, "-X", "importtime", *ours]).stderr
        times: list[list[float]] = [[], []]
        for _ in range(rounds):
            for command, taken in zip((ours, ["-c", peers.IMPORTS]), times, strict=True):
                start = time.perf_counter()
                run([sys.executable, *command])
                taken.append(time.perf_counter() - start)
    return [1000 * statistics.median(taken) for taken in times]


def row(work: str, peer: str, ours: float, theirs: float, target: str = "") -> None:
    print(f"| {work} | {peer} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} | {target} |")


def beside_peers(cases: list[Case], rounds: int) -> None:
    check_agreement(cases)
    print("| work | peer | ours, ms | peer, ms | times faster | target |")
    print("|---|---" + "|---:" * 4 + "|")
    times = race(
        cases,
        1,  # pydot takes half a minute a round.
        lambda case: gr.dumps(gr.loads(case.dot).apply(case.text)),
        lambda case: peers.round_trip(case.dot, case.edit),
    )
    row("read DOT, apply an edit, write DOT", "pydot + networkx", *times, "25")
    if peers.pygraphviz is None:
        print("| read DOT | pygraphviz is not installed | | | | |")
    else:
        times = race(cases, rounds, lambda c: gr.loads(c.dot), lambda c: peers.read_in_c(c.dot))
        row("read DOT", "pygraphviz", *times)
    times = race(
        cases,
        rounds,
        lambda c: c.script.apply(c.edit),
        lambda c: peers.bare_result(c.graph, c.edit),
    )
    row("apply a parsed edit", "networkx", *times, "4")
    times = race(
        cases,
        rounds,
        lambda case: gr.equivalent(case.edit, case.other, on=case.script),
        lambda case: peers.equivalent(case.graph, case.edit, case.other),
    )
    row("equivalence of two parsed edits", "networkx", *times, "5")
    times = start_up(cases[0].dot, 2 * rounds + 1)
    row("`graphrepair apply`, start to end", f"`{peers.IMPORTS}`", *times, "0.67")


def large_dot(shape: str, size: int) -> str:
    """Wide layers are ten layers, and a step precedes up to five steps of the next."""
    edges = list(pairwise(range(size)))
    if shape == "wide layers":
        width = size // 10
        edges = [
            (step, (step // width + 1) * width + (step + 7**turn // 2) % width)
            for step in range(size - width)
            for turn in range(5)
        ]
    texts = ("stir" if shape == "chain of one text" else f"do task {n}" for n in range(size))
    lines = [f'n{step} [label="{text}"];' for step, text in enumerate(texts)]
    lines += [f"n{source} -> n{target};" for source, target in dict.fromkeys(edges)]
    return "digraph {\n" + "\n".join(lines) + "\n}\n"


def scale_row(shape: str, size: int) -> str:
    """Runs in a fresh process, so that the peak memory is this row's alone."""
    gr.loads("digraph { a }").apply("insert 'b' after 1; insert 'c' before 1; remove 1")  # Warm up.
    dot, middle, times = large_dot(shape, size), size // 2, []

    def timed(work: Callable[[], object]) -> object:
        start = time.process_time()
        result = work()
        times.append(f"{1000 * (time.process_time() - start):,.1f}")
        return result

    script = timed(lambda: gr.loads(dot))
    insert = f"insert 'rest' after {middle}"
    result = timed(lambda: script.apply(insert))
    timed(lambda: gr.equivalent(insert, f"insert 'rest' before {middle + 1}", on=script))
    timed(lambda: gr.equivalent(f"remove {middle}", f"remove {middle + 2}", on=script))
    timed(lambda: gr.dumps(result))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return f"| {shape} | {size:,} | {len(script.edges):,} | {' | '.join(times)} | {megabytes:.0f} |"


def at_scale() -> None:
    print(
        "| shape | steps | edges | read DOT, ms | insert, ms | compare inserts, ms "
        "| compare removals, ms | write DOT, ms | peak MB |\n|---" + "|---:" * 8 + "|"
    )
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for shape in SHAPES:
            for size in SIZES:
                print(pool.submit(scale_row, shape, size).result(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with proscript/")
    parser.add_argument("--limit", type=int, help="use only this many scripts")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=("peers", "scale"), help="print one table")
    arguments = parser.parse_args()
    if arguments.only != "peers":  # First, because a child inherits its parent's peak memory.
        at_scale()
        print()
    if arguments.only != "scale":
        records = list(gr.read_records(arguments.data / "proscript" / "dev.jsonl"))
        chance = random.Random(0)
        cases = [make_case(record, chance) for record in records[: arguments.limit]]
        beside_peers(cases, arguments.rounds)


if __name__ == "__main__":
    main()
