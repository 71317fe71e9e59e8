import networkx as nx
import pytest

import graphrepair as gr
from tests.support import CHAIN, DIAMOND, texts


def numbers(script):
    return {step.text: step.number for step in script}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2. a\n5. b", {"a": 2, "b": 5}),
        ('digraph { 1 [label="4. a"]; 2 [label="3. b"]; 1 -> 2 }', {"a": 4, "b": 3}),
        ('digraph { x [label="4. a"]; x -> b }', {"4. a": 1, "b": 2}),
        ("digraph { 7 [label=a]; 0 [label=b]; 7 -> 0 }", {"a": 7, "b": 0}),
        ("step3: a; step0: b; step3 -> step0", {"a": 3, "b": 0}),
        ("digraph { step3 -> 1 }", {"step3": 1, "1": 2}),
        ('{"steps": ["b", "a"], "edges": [[2, 1]]}', {"b": 1, "a": 2}),
        ("digraph { d; c; b; a -> d }", {"c": 1, "b": 2, "a": 3, "d": 4}),
    ],
)
def test_the_first_rule_that_fits_gives_the_numbers(text, expected):
    assert numbers(gr.loads(text)) == expected


def test_numbers_that_are_ids_stay_with_their_steps():
    script = gr.loads("step0: a; step1: b; step2: c; step0 -> step1; step1 -> step2")
    result = script.apply("remove 2; insert 'x' at start; reorder 0 and 1")
    assert numbers(result) == {"a": 0, "b": 1, "x": 3}
    assert result.step("x").id == "step3"


@pytest.mark.parametrize(
    ("script", "edit", "expected"),
    [
        (CHAIN, "reorder 2 and 4", "adcbe"),
        (CHAIN, "insert 'x' alongside 2", "abxcde"),
        (DIAMOND, "reorder 2 and 3", "acbd"),
        (DIAMOND, "insert 'x' after 2", "abxcd"),
        (DIAMOND, "insert 'x' before 3", "abxcd"),
        (DIAMOND, "insert 'x' after 3", "abcxd"),
        (DIAMOND, "order 3 before 2", "acbd"),
        (DIAMOND, "move 1 alongside 3", "bcad"),
    ],
)
def test_other_results_are_numbered_afresh_by_rank(script, edit, expected):
    result = script.apply(edit)
    assert "".join(texts(result)) == expected
    assert [step.number for step in result] == list(range(1, len(expected) + 1))


@pytest.mark.parametrize(
    ("ids", "fresh"),
    [
        ([4, 2], 5),
        ([-4, 2], 3),
        (["4", "2"], "5"),
        (["n1", "n7"], "n8"),
        (["a", "b"], "c"),
        (["wash up", "dry"], "rinse"),
        (["wash up", "rinse"], "rinse (2)"),
        ([(0, 0), (0, 1)], "s3"),
    ],
)
def test_a_new_id_is_like_its_neighbours(ids, fresh):
    graph = nx.path_graph(ids, nx.DiGraph)
    if ids == ["a", "b"]:
        nx.set_node_attributes(graph, "some text", "label")
    assert set(gr.apply(graph, "insert 'rinse' at end")) == {*ids, fresh}


def test_a_removed_id_is_not_reused_within_a_patch():
    result = CHAIN.apply("remove 5; insert 'x' at end")
    assert result.step("x").id not in {step.id for step in CHAIN}
