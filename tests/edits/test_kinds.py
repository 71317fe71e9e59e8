import networkx as nx
import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair import strategies
from tests.support import CHAIN, DIAMOND, edges, pairs, scripts_with


@pytest.mark.parametrize(
    ("script", "edit", "expected"),
    [
        (DIAMOND, "insert 'x' after 1", "ax bd cd xb xc"),
        (DIAMOND, "insert 'x' before 2", "ac ax bd cd xb"),
        (DIAMOND, "insert 'x' before 4", "ab ac bx cx xd"),
        (DIAMOND, "insert 'x' between 2 and 3", "ab bx cd xc"),
        (CHAIN, "insert 'x' between 1 and 4", "ab ax bc cd de xd"),
        (DIAMOND, "insert 'x' alongside 1", "ab ac bd cd xb xc"),
        (DIAMOND, "insert 'x' at start", "ab ac bd cd xa"),
        (DIAMOND, "insert 'x' at end", "ab ac bd cd dx"),
        (DIAMOND, "remove 2", "ac cd"),
        (CHAIN, "remove 3", "ab bd de"),
        (CHAIN, "reorder 1 and 4", "ae bc ca db"),
        (DIAMOND, "reorder 1 and 2", "ad ba bc cd"),
        (DIAMOND, "order 3 before 2", "ac bd cb"),
        (CHAIN, "unorder 3 and 2", "ab ac bd cd de"),
        (CHAIN, "move 1 after 3", "ad bc ca de"),
        (CHAIN, "move 3 between 1 and 5", "ab ac bd ce de"),
        (CHAIN, "reword 2 as 'x'", "ax cd de xc"),
    ],
)
def test_each_edit_gives_the_order_that_defines_it(script, edit, expected):
    assert edges(script.apply(edit)) == expected


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("order 4 before 2", 'step 2 "b" -> step 3 "c" -> step 4 "d".*reorder step 4 and step 2'),
        ("unorder 1 and 4", 'between them: step 2 "b", step 3 "c"'),
        ("insert 'x' between 3 and 1", "cycle"),
        ("insert 'x' between 2 and 'b'", "itself"),
        ("reorder 2 and 'b'", "twice"),
        ("move 2 after 2", "itself"),
        ("remove 9", 'no step 9; nearest: step 5 "e"'),
        ("remove step 2 'c'", 'step 2 is "b", not "c"'),
        ("remove 2; remove 2", r"edit 2 of 2\): there is no step 2"),
    ],
)
def test_a_refusal_says_why(edit, reason):
    with pytest.raises(gr.EditError, match=reason):
        CHAIN.apply(edit)


@pytest.mark.parametrize("edit", ["order 1 before 4", "unorder 2 and 3", "reword 1 as 'a'", ""])
def test_an_edit_may_change_nothing(edit):
    assert DIAMOND.apply(edit) == DIAMOND


def test_within_a_patch_numbers_travel_and_are_never_reused():
    patch = "remove 5; insert 'x' at start; insert 'y' after 6; remove 6; reorder 7 and 4"
    assert edges(CHAIN.apply(patch)) == "ab bc cy da"


def test_an_edge_that_was_redundant_stays_while_it_is_implied():
    script = gr.loads("digraph { a -> b -> c; a -> c [color=red] }")
    assert script.apply("insert 'x' after 'a'").edges["a", "c"] == {"color": "red"}
    assert edges(script.apply("insert 'x' after 'a'")) == "ac ax bc xb"
    assert edges(script.apply("reorder 'a' and 'c'")) == "ba cb"


def test_a_moved_step_keeps_its_id_and_attributes():
    script = gr.loads("digraph { a [color=red]; a -> b }")
    moved = script.apply("move 'a' at end").step(2)
    assert (moved.id, moved.attrs) == ("a", {"color": "red"})


@pytest.mark.parametrize(
    "build", [lambda: gr.Remove(1.5), lambda: gr.Insert("x", 3), lambda: gr.Patch(["remove 1"])]
)
def test_a_malformed_edit_cannot_be_built(build):
    with pytest.raises(gr.UsageError):
        build()


@given(scripts_with(strategies.patches))
def test_results_stay_acyclic(case):
    script, patch = case
    assert nx.is_directed_acyclic_graph(script.apply(patch).to_networkx())


@given(scripts_with(strategies.edits))
def test_untouched_pairs_keep_their_order(case):
    script, edit = case
    others = {step.id for step in script if step.number not in edit.steps}
    before, after = (
        {p for p in pairs(s) if set(p) <= others} for s in (script, script.apply(edit))
    )
    adds_order = edit.kind == "order" or isinstance(edit.location, gr.Between)
    assert before <= after if adds_order else before == after


@given(scripts_with(strategies.edits))
def test_an_edit_leaves_no_new_redundant_edge(case):
    script, edit = case
    old, new = (
        set(each.edges) - set(nx.transitive_reduction(each.to_networkx()).edges)
        for each in (script, script.apply(edit))
    )
    assert new <= old
