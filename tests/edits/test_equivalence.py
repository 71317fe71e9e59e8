from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from tests.support import CHAIN, DIAMOND, few_texts, same_by_networkx, scripts_with, shuffled


@pytest.mark.parametrize(
    ("script", "a", "b", "level"),
    [
        (CHAIN, "Remove node 'b'", "remove step 2", "exact"),
        (CHAIN, 'insert "X" before step 4', 'insert "X" after step 3', "structural"),
        (CHAIN, "insert 'Mix  it.' at end", "insert 'mix it' after 5", "structural"),
        (CHAIN, "move step 2 after step 3", "reorder step 2 and step 3", "structural"),
        (CHAIN, "reorder 3 and 2", "reorder 2 and 3", "structural"),
        (CHAIN, "remove 2; insert 'x' after 1", "reword 2 as 'x'", "structural"),
        (gr.Script(["a", "stir", "stir"]), "remove 2", "remove 3", "structural"),
        (gr.Script(["stir", "a", "stir"]), "remove 1", "remove 3", None),
        (DIAMOND, "insert 'X' after 1", "insert 'X' before 2", None),
    ],
)
def test_levels(script, a, b, level):
    verdict = gr.equivalent(a, b, on=script)
    assert (bool(verdict), verdict.level) == (level is not None, level)


def test_the_reason_names_a_pair_that_only_one_orders():
    verdict = gr.equivalent("insert 'X' before 2", "insert 'X' after 1", on=DIAMOND)
    assert verdict.reason == 'only the second puts "X" before step 3 "c"'


def test_the_reason_names_a_step_that_only_one_has():
    verdict = gr.equivalent("remove 1", "remove 2", on=CHAIN)
    assert verdict.reason == 'only the first gives a step "b"; only the second gives a step "a"'


def test_exact_can_be_required():
    assert not gr.equivalent("reorder 1 and 2", "move 1 after 2", on=CHAIN, level="exact")


def test_an_edit_that_does_not_apply_is_not_even_equivalent_to_itself():
    with pytest.raises(gr.EditError):
        gr.equivalent("remove 9", "remove 9", on=CHAIN)


def three_edits(script):
    return st.lists(strategies.edits(script, texts=few_texts), min_size=3, max_size=3)


small = strategies.scripts(max_size=4, texts=few_texts)


@given(scripts_with(three_edits, small), st.data())
def test_it_is_an_equivalence_relation(case, data):
    script, edits = case
    edits += data.draw(strategies.equivalent_edits(script))
    same = {(a, b): bool(gr.equivalent(a, b, on=script)) for a, b in product(edits, repeat=2)}
    for a, b, c in product(edits, repeat=3):
        assert same[a, a]
        assert same[a, b] == same[b, a]
        assert same[a, c] or not (same[a, b] and same[b, c])


@given(scripts_with(three_edits, small))
def test_it_agrees_with_networkx(case):
    script, (a, b, _) = case
    expected = same_by_networkx(script.apply(a), script.apply(b))
    assert bool(gr.equivalent(a, b, on=script)) == expected


@given(scripts_with(three_edits, small), st.data())
def test_it_is_blind_to_ids_and_listing_order(case, data):
    script, edits = case
    twin, renumbered = data.draw(shuffled(script))
    for a, b in (edits[:2], data.draw(strategies.equivalent_edits(script))):
        on_twin = [edit._resolved(renumbered.get) for edit in (a, b)]
        assert gr.equivalent(*on_twin, on=twin).level == gr.equivalent(a, b, on=script).level


def same_last_word(first, second):
    return first.split()[-1] == second.split()[-1]


@pytest.mark.parametrize(
    ("a", "b", "level"),
    [
        ("insert 'pick a book' after 1", "insert 'choose book' before 2", "semantic"),
        ("insert 'pick a book' after 1", "insert 'pick a pen' after 1", None),
        ("insert 'pick a book' after 1", "insert 'choose book' after 2", None),
        ("reword 2 as 'pick a book'", "remove 2; insert 'choose book' after 1", "semantic"),
        (
            "insert 'get pen' alongside 1; insert 'get ink' alongside 1",
            "insert 'find ink' alongside 1; insert 'find pen' alongside 1",
            "semantic",
        ),
        (
            "insert 'get pen' at end; insert 'get ink' at end",
            "insert 'find ink' at end; insert 'find pen' at end",
            None,
        ),
    ],
)
def test_with_a_matcher_new_text_may_be_a_paraphrase(a, b, level):
    assert gr.equivalent(a, b, on=CHAIN, matcher=same_last_word).level == level


@pytest.mark.parametrize("other", ["insert 'X.' before 2", "insert 'y' after 3", "remove 1"])
def test_the_matcher_is_not_asked_where_structure_decides(other):
    asked = []
    gr.equivalent("insert 'x' after 1", other, on=CHAIN, matcher=lambda *pair: asked.append(pair))
    assert asked == []


def test_the_semantic_level_needs_a_matcher():
    with pytest.raises(gr.UsageError, match="matcher"):
        gr.equivalent("remove 1", "remove 1", on=CHAIN, level="semantic")
