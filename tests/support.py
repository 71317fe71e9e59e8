"""Scripts and helpers that several test files use."""

import json
import os
import shutil
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
DATA = Path(os.environ.get("GRAPHREPAIR_DATA", ROOT.parent / "shared" / "data"))

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the published data sets are absent; set GRAPHREPAIR_DATA"
)
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")

CHAIN = gr.Script(list("abcde"))
DIAMOND = gr.Script(["a", "b", "c", "d"], [(1, 2), (1, 3), (2, 4), (3, 4)])

few_texts = st.sampled_from(["x", "y"])
any_script = strategies.scripts() | strategies.scripts(texts=few_texts, max_size=6)


def scripts_with(make, scripts=any_script):
    return scripts.flatmap(lambda script: st.tuples(st.just(script), make(script)))


def pairs(script):
    """The order as pairs of ids, worked out by networkx."""
    return set(nx.transitive_closure_dag(script.to_networkx()).edges)


def edges(script):
    """The edges of a script with one-letter texts, as in "ab bc"."""
    text = {step.id: step.text for step in script}
    return " ".join(sorted(text[source] + text[target] for source, target in script.edges))


def texts(script):
    return [step.text for step in script]


def numbered(script):
    """All that a user sees: numbers, texts, and edges by number."""
    number = {step.id: step.number for step in script}
    listed = {(number[source], number[target]) for source, target in script.edges}
    return [(step.number, step.text) for step in script], listed


def same_by_networkx(one, other):
    closures = [nx.transitive_closure_dag(script.to_networkx()) for script in (one, other)]
    return nx.is_isomorphic(*closures, node_match=lambda a, b: a["label"] == b["label"])


@st.composite
def shuffled(draw, script):
    """An equal script with other ids and another listing order, and its old numbers to new."""
    steps = draw(st.permutations(script.steps))
    position = {step.id: index for index, step in enumerate(steps, 1)}
    listed = [(position[source], position[target]) for source, target in script.edges]
    twin = gr.Script([step.text for step in steps], draw(st.permutations(listed)))
    return twin, {step.number: position[step.id] for step in steps}


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line.strip()]
