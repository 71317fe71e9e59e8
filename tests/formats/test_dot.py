import json
import subprocess

import pydot
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from tests.support import FIXTURES, json_lines, needs_graphviz, texts

CASES = json_lines((FIXTURES / "dot-cases.jsonl").read_text(encoding="utf-8"))
CORNERS = [
    "digraph { a, b -> c, d; e:p:n -> f [color=red]; 1a -> 2.3.4 }",
    "digraph { a; node [color=red]; b; subgraph s { node [color=blue]; a; c } d;"
    " subgraph s { e } z -> subgraph s {} }",
    'digraph G { a [label="x &amp; &#65; &foo; &amp;amp; \\G \\q \\\\N"]; b [label="a\\lb\\r"] }',
    'digraph { a [shape=record, label="<p> one | {two| three\\|x}"]; "e\\nf"; "i&amp;j" }',
    "digraph { b [label=<<table><tr><td>a</td><td>b c</td></tr></table>>]; c [label=<x<br/>y>] }",
    'digraph { a -> b [key=1, color=red]; a -> b [key=1, color=blue]; a -> b; "x\\\ny" }',
    "strict digraph { edge [color=red]; a -> b; a -> b [color=blue]; subgraph { c -> d } }",
    'digraph { a # note\n <x> + "y"; node macro = [color=red]; nodes -> edgy; {p q} [color=blue] }',
    "digraph { subgraph cluster_a { a; subgraph cluster_b { label=in; b } } label=late; a -> b }",
    'digraph { node [label="do \\N"]; a -> {rank=same; b c} -> d }',
]


def through_graphviz(source):
    """What `dot` draws: each node's words and colour, each edge's colour, each cluster's title."""
    done = subprocess.run(["dot", "-Tjson"], input=source.encode(), capture_output=True, check=True)
    drawn = json.loads(done.stdout, strict=False)
    objects, first_node = drawn.get("objects", []), drawn["_subgraph_cnt"]

    def words(item):
        return " ".join(op["text"] for op in item.get("_ldraw_", []) if op["op"] == "T").split()

    name = {item["_gvid"]: item["name"] for item in objects}
    return (
        {item["name"]: (words(item), item.get("color")) for item in objects[first_node:]},
        sorted(
            (name[e["tail"]], name[e["head"]], e.get("color", "")) for e in drawn.get("edges", [])
        ),
        {
            item["name"]: (words(item), sorted(name[node] for node in item.get("nodes", [])))
            for item in objects[:first_node]
            if item["name"].startswith("cluster")
        },
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases_load_as_graphviz_draws_them_and_come_back_equal(case):
    script = gr.loads(case["dot"])
    text = {step.id: step.text for step in script}
    assert sorted(texts(script)) == sorted(case["steps"])
    assert {(text[a], text[b]) for a, b in script.edges} == set(map(tuple, case["edges"]))
    for format in ("dot", "json", "list"):
        assert gr.loads(gr.dumps(script, format)) == script


@needs_graphviz
@pytest.mark.filterwarnings("ignore:.*DOT reads")
@pytest.mark.parametrize("source", CORNERS + [case["dot"].lstrip("\ufeff") for case in CASES])
def test_reader_and_writer_agree_with_graphviz(source):
    nodes, edges, _ = drawn = through_graphviz(source)
    script = gr.loads(source)
    assert {step.id: (step.text.split(), step.attrs.get("color")) for step in script} == nodes
    assert set(script.edges) == {edge[:2] for edge in edges}
    assert through_graphviz(gr.dumps(script)) == drawn


@needs_graphviz
@settings(max_examples=40)
@given(strategies.scripts(texts=st.text('ab N"\\&;<>{}|#é\n', min_size=1), max_size=4))
def test_graphviz_draws_the_texts_that_we_write(script):
    nodes, edges, _ = through_graphviz(gr.dumps(script))
    for step in script:
        assert nodes[str(step.id)][0] in (
            step.text.split(),
            [f"{step.number}.", *step.text.split()],
        )
    assert {edge[:2] for edge in edges} == {(str(a), str(b)) for a, b in script.edges}


RICH = """digraph plan {
    label="make soup"; rankdir=LR; node [shape=box]
    subgraph cluster_prep { label=Prep; a [label=<<b>peel</b>>, id=first]; b [label=dice] }
    c [label=simmer, color=red]
    a -> b [label=then]; b -> c [weight=2]
}"""


@pytest.mark.parametrize("format", ["dot", "json"])
def test_attributes_and_clusters_survive_an_edit_and_a_round_trip(format):
    script = gr.loads(gr.dumps(gr.loads(RICH).apply("remove 'dice'"), format))
    assert (script.goal, script.attrs["rankdir"]) == ("make soup", "LR")
    assert script.step("peel").attrs == {"shape": "box", "id": "first"}
    assert [(c.name, c.steps, c.attrs["label"]) for c in script.clusters] == [
        ("cluster_prep", ("a",), "Prep")
    ]


def test_markup_and_defaults_are_written_back():
    written = gr.dumps(gr.loads(RICH).apply("insert 'serve' at end"))
    assert "label=<<b>peel</b>>" in written
    assert gr.loads(written).step("serve").attrs == {"shape": "box"}


def test_numbered_labels_are_renumbered():
    script = gr.loads('digraph { a [label="1. dry"]; b [label="2. wash"]; a -> b }')
    assert 'b [label="1. wash"]' in gr.dumps(script.apply("reorder 1 and 2"))


def test_the_goal_attribute_wins_over_the_label():
    assert gr.loads("digraph { label=title; goal=aim }").goal == "aim"


def test_graphs_that_pydot_built_or_parsed_are_read():
    built = pydot.Dot(graph_type="digraph")
    built.add_node(pydot.Node("a", label='say "hi", twice'))
    built.add_edge(pydot.Edge("a", "go home"))
    assert gr.Script.from_pydot(built) == gr.Script(['say "hi", twice', "go home"])
    assert gr.Script.from_pydot(pydot.graph_from_dot_data(RICH)[0]) == gr.loads(RICH)
    assert gr.Script.from_pydot(gr.loads(RICH).to_pydot()).clusters == gr.loads(RICH).clusters


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("digraph {\n a -> ;\n}", gr.ParseError, "line 2, column 7.*expected .*a name"),
        ("digrph { a -> b }", gr.ParseError, "expected 'digraph'"),
        ("Here it is:\ndigraph { a -> b }", gr.ParseError, "line 1"),
        ("digraph { a -> b", gr.ParseError, "ends too soon"),
        ('digraph { "a -> b }', gr.ParseError, "never closed"),
        ("digraph { a -> node }", gr.ParseError, 'unexpected "node"'),
        ("digraph { a -- b }", gr.ParseError, "undirected"),
        ("graph { a -- b }", gr.InvalidScriptError, "undirected"),
        ("digraph { a } digraph { b }", gr.InvalidScriptError, "2 graphs"),
        ('digraph { "1. a" -> "1. b" }', gr.InvalidScriptError, "number 1 is repeated"),
        ("digraph {" + "{" * 2000 + "}" * 2001, gr.LimitError, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_dot_is_refused(source, error, message):
    with pytest.raises(error, match=message):
        gr.loads(source)
