"""Graph edit distance beside networkx's, on proScript scripts against copies with 1 to 3 edits."""

import argparse
import json
import random
import time
from contextlib import suppress
from pathlib import Path

import networkx as nx

import graphrepair as gr
from graphrepair.scoring.graphs import Graph, edit_distance, same_steps
from graphrepair.script.text import fold

TIMEOUT = 2.0


def edited(script: gr.Script, chance: random.Random) -> gr.Script:
    remaining = chance.randint(1, 3)
    while remaining:
        a, b = chance.sample([step.number for step in script], 2)
        text = f"new step {remaining}"
        edits = [gr.Insert(text, gr.After(a)), gr.Remove(a), gr.Reword(a, text)]
        edits += [gr.Move(a, gr.After(b)), gr.Reorder(a, b), gr.Order(a, b), gr.Unorder(a, b)]
        with suppress(gr.EditError):
            if (result := script.apply(chance.choice(edits))) != script:
                script, remaining = result, remaining - 1
    return script


def twenty_steps(scripts: list[gr.Script], chance: random.Random) -> gr.Script:
    """proScript has no script this long, so several are run one after another and cut to size."""
    graph = nx.DiGraph()
    while len(graph) < 20:
        last = [node for node in graph if not graph.out_degree(node)]
        old_size = len(graph)
        graph = nx.disjoint_union(graph, chance.choice(scripts).to_networkx())
        first = [node for node in graph if node >= old_size and not graph.in_degree(node)]
        graph.add_edges_from((a, b) for a in last for b in first)
    return gr.Script.from_networkx(graph.subgraph(list(nx.topological_sort(graph))[:20]))


def compare(name: str, pairs: list[tuple[gr.Script, gr.Script]]) -> None:
    ours, theirs, inexact, disagreements = [], [], 0, 0
    for pair in pairs:
        start = time.perf_counter()
        one, other = (Graph.of(script._outline()) for script in pair)
        bounds = edit_distance(one.written_edges, other.written_edges, same_steps(one, other, None))
        ours.append(time.perf_counter() - start)

        graphs = [script.to_networkx() for script in pair]
        for graph in graphs:
            nx.set_node_attributes(
                graph, {n: fold(t) for n, t in graph.nodes(data="label")}, "label"
            )
        start = time.perf_counter()
        distance = nx.graph_edit_distance(
            *graphs, node_match=lambda a, b: a["label"] == b["label"], timeout=TIMEOUT
        )
        theirs.append(time.perf_counter() - start)
        inexact += not bounds.exact
        disagreements += theirs[-1] < TIMEOUT and distance != bounds.upper
    print(
        f"| {name} | {len(pairs)} | {sum(ours):.2f} | {sum(theirs):.1f} "
        f"| {sum(theirs) / sum(ours):.0f} | {max(ours):.3f} | {inexact} "
        f"| {sum(seconds >= TIMEOUT for seconds in theirs)} | {disagreements} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with proscript/")
    parser.add_argument("--limit", type=int, help="use only this many pairs of each size")
    arguments = parser.parse_args()
    records = gr.read_records(arguments.data / "proscript" / "dev.jsonl")
    scripts = [gr.loads(json.dumps(record)) for record in records]
    chance = random.Random(0)
    long_scripts = [twenty_steps(scripts, chance) for _ in range(40)]
    print(
        "| scripts | pairs | ours, s | networkx, s | times faster | our slowest, s | ours inexact "
        "| networkx timeouts | disagreements |\n|---" + "|---:" * 8 + "|"
    )
    for name, each in (("proScript dev", scripts), ("20 steps", long_scripts)):
        compare(name, [(script, edited(script, chance)) for script in each[: arguments.limit]])


if __name__ == "__main__":
    main()
