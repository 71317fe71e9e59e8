import json
import threading
import tracemalloc

import networkx as nx
import pytest

import graphrepair as gr
from graphrepair.limits import Limits, current_limits, limits
from tests.support import CHAIN, texts


def names(prefix, count):
    return " ".join(f"{prefix}{index}" for index in range(count))


def peak_bytes_when_refused(work, message):
    tracemalloc.start()
    try:
        with pytest.raises(gr.LimitError, match=message):
            work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_block_wins_over_the_environment_and_ends(monkeypatch):
    assert current_limits() == Limits()
    monkeypatch.setenv("GRAPHREPAIR_MAX_STEPS", "7")
    with limits(edges=3), limits(steps=9) as inside:
        assert inside == current_limits() == Limits(steps=9, edges=3)
    assert current_limits() == Limits(steps=7)


def test_a_block_leaves_other_threads_alone():
    seen, entered = [], threading.Event()
    thread = threading.Thread(target=lambda: entered.wait() and seen.append(current_limits()))
    thread.start()
    with limits(steps=1):
        entered.set()
        thread.join()
    assert seen == [Limits()]


@pytest.mark.parametrize("changes", [{"steps": 0}, {"steps": "9"}, {"steps": True}, {"nodes": 1}])
def test_a_bad_limit_is_refused(changes):
    with pytest.raises(gr.UsageError, match="limit"), limits(**changes):
        pass


@pytest.mark.parametrize("value", ["many", "-1"])
def test_a_bad_variable_is_named(monkeypatch, value):
    monkeypatch.setenv("GRAPHREPAIR_MAX_EDGES", value)
    with pytest.raises(gr.UsageError, match="GRAPHREPAIR_MAX_EDGES must be a positive"):
        gr.loads("a -> b")


@pytest.mark.parametrize("format", ["dot", "json", "list", "arrows", "proscript", "proscript-text"])
@pytest.mark.parametrize(("name", "size"), [("steps", 3), ("edges", 2), ("text_length", 5)])
def test_every_reader_stops_just_past_each_limit(format, name, size):
    script = gr.Script(["wash", "rinse", "dry"])
    text = gr.dumps(script, format)
    with limits(**{name: size}):
        assert gr.loads(text) == script
    with limits(**{name: size - 1}), pytest.raises(gr.LimitError, match=name.upper()):
        gr.loads(text)


@pytest.mark.parametrize(
    ("changes", "work"),
    [
        ({"file_bytes": 5}, lambda: gr.loads("a -> b")),
        ({"file_bytes": 5}, lambda: gr.parse_edit("remove 1")),
        ({"steps": 1}, lambda: gr.Script({"a": "x", "b": "y"})),
        ({"steps": 1}, lambda: gr.Script.from_networkx(nx.DiGraph([(1, 2)]))),
        ({"steps": 5}, lambda: CHAIN.apply("insert 'x' at end")),
        ({"edges": 4}, lambda: CHAIN.apply("insert 'x' at end")),
        ({"text_length": 2}, lambda: CHAIN.apply("insert 'xyz' at end")),
        ({"text_length": 2}, lambda: CHAIN.apply("reword 1 as 'xyz'")),
        ({"text_length": 2}, lambda: gr.Script([], goal="xyz")),
        ({"patch_edits": 1}, lambda: gr.parse_patch("remove 1; remove 2")),
        ({"patch_edits": 1}, lambda: gr.parse_patch("remove 1; remove 2; remove 3; never read")),
        ({"patch_edits": 1}, lambda: CHAIN.apply([gr.Remove(1), ["remove 2"]])),
        ({"patch_edits": 9}, lambda: gr.Patch(iter(lambda: gr.Remove(1), None))),
        ({"nesting": 1}, lambda: gr.loads("digraph { { { a } } }")),
        ({"nesting": 3}, lambda: gr.loads("digraph { <<<<a>>>> }")),
        ({"nesting": 1}, lambda: gr.loads('{"steps": [], "clusters": [{"clusters": [{}]}]}')),
        ({"nesting": 1}, lambda: gr.loads('{"script": {"script": {"steps": []}}}')),
        ({"nesting": 2}, lambda: CHAIN.apply([[["remove 1"]]])),
    ],
)
def test_the_error_says_which_limit_to_raise(changes, work):
    with limits(**changes), pytest.raises(gr.LimitError, match=f"MAX_{min(changes).upper()}"):
        work()


def test_blank_lines_do_not_count_as_edits():
    with limits(patch_edits=2):
        assert len(gr.parse_patch("\n\nremove 1;\n \n;remove 2;\n\n")) == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"{{{names('a', 1000)}}} -> {{{names('b', 1000)}}}", "500,000 edges"),
        (f'edge [tooltip="{"x" * 9000}"] {{{names("a", 99)}}} -> {{{names("b", 99)}}}', "written"),
        (f'node [tooltip="{"x" * 90_000}"] {names("a", 1000)}', "written"),
        (f'{"n" * 9000} [label="' + r"\N" * 9000 + '"]', "a label has"),
    ],
    ids=["edges", "edge defaults", "node defaults", "label"],
)
def test_what_dot_multiplies_is_counted_before_it_is_built(body, message):
    gr.loads("digraph {}")
    assert peak_bytes_when_refused(lambda: gr.loads(f"digraph {{ {body} }}"), message) < 3_000_000


def test_the_edges_that_an_edit_would_create_are_counted_first():
    hub = gr.loads(f"digraph {{ {{{names('a', 1000)}}} -> hub -> {{{names('b', 1000)}}} }}")
    edit = gr.Remove("hub")
    with limits(edges=5000):
        assert peak_bytes_when_refused(lambda: hub.apply(edit), "5,000 edges") < 5_000_000


def test_nothing_recurses_on_nesting():
    depth = 1100  # Past Python's own limit.
    text = "digraph {" + "subgraph cluster {" * depth + "a -> b" + "}" * (depth + 1)
    edit = gr.Remove("a")
    for _ in range(depth):
        edit = [edit]
    with limits(nesting=depth + 1):
        result = gr.loads(text).apply(edit)
        assert texts(gr.loads(gr.dumps(result))) == ["b"]
        assert texts(gr.Script.from_networkx(result.to_networkx())) == ["b"]
        with pytest.raises(gr.FormatError, match="JSON"):
            gr.dumps(result, "json")


def test_nothing_recurses_on_a_long_chain_of_one_text():
    script = gr.Script(["stir"] * 1500)
    assert gr.equivalent("remove 1", "remove 900", on=script)
    assert gr.loads(gr.dumps(script)) == script
    with pytest.raises(gr.InvalidScriptError, match="cycle"):
        gr.loads("digraph {" + names("a", 1500).replace(" ", " -> ") + " -> a0 }")


def test_endless_faults_are_cut_short():
    with pytest.raises(gr.InvalidScriptError, match="too many faults") as caught:
        gr.loads(json.dumps({"steps": [], "edges": [[1, 2]] * 5000}))
    assert len(caught.value.faults) == 1001


def test_check_streams_a_batch_that_a_script_file_could_not_be(cli, write, monkeypatch):
    records = [{"script": "a -> b"}] * 20 + [{"script": "a -> a"}]
    monkeypatch.setenv("GRAPHREPAIR_MAX_FILE_BYTES", "100")
    table = "id,script\n" + "".join(f"1,{record['script']}\n" for record in records)
    for content in (records, json.dumps(records, indent=1), table):
        run = cli("check", write("batch", content))
        assert (run.status, run.err) == (1, "scripts checked: 21; faults: 1\n")
    run = cli("check", write("long.txt", "stir\n" * 30))
    assert run.status == 2
    assert "long.txt: this text has more than 100 bytes" in run.err
