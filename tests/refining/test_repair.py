from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import graphrepair as gr
from tests.fakes import obedient, proposing
from tests.support import CHAIN, texts


@pytest.mark.parametrize(
    "answer", ["remove 'b'", gr.Remove(2), gr.Proposal("remove 2"), {"kind": "remove", "step": 2}]
)
def test_any_callable_is_a_corrector(answer):
    result = gr.repair(nx.path_graph("abc", nx.DiGraph), "no b", model=lambda *_: answer)
    assert (result.edit, texts(result.script)) == (gr.Remove(2), ["a", "c"])


def test_alternatives_are_distinct_and_change_something():
    model = proposing(
        "order 1 before 2", "reorder 1 and 2", "move 1 after 2", "remove 9", "remove 1"
    )
    result = gr.repair(CHAIN, "wrong", model=model)
    assert [str(each.edit) for each in (result, *result.alternatives)] == [
        "reorder step 1 and step 2",
        "remove step 1",
    ]


def test_allow_and_accept_rule_edits_out():
    model = proposing("remove 1", "remove 2", "reorder 1 and 2")
    assert gr.repair(CHAIN, "wrong", model=model, allow=["reorder"]).edit.kind == "reorder"
    keeps_a = gr.repair(CHAIN, "wrong", model=model, accept=lambda script: "a" in texts(script))
    assert keeps_a.edit == gr.Remove(2)


def test_no_proposal_leaves_the_script():
    result = gr.repair(CHAIN, "fine", model=lambda *_: None)
    assert (bool(result), result.edit, result.script) == (False, None, CHAIN)


def test_a_model_whose_every_edit_fails_is_an_error():
    with pytest.raises(gr.ModelError, match="no step 9"):
        gr.repair(CHAIN, "wrong", model=proposing("remove 9"))


def test_a_doubtful_edit_is_passed_over_but_still_listed():
    model = proposing("remove 1", "remove 2", confidence=0.3)
    assert gr.repair(CHAIN, "wrong", model=model, min_confidence=0.3)
    result = gr.repair(CHAIN, "wrong", model=model, min_confidence=0.31)
    assert (result.edit, result.script, result.confidence) == (None, CHAIN, 0.3)
    assert [each.edit for each in result.alternatives] == [gr.Remove(1), gr.Remove(2)]


def test_a_corrector_may_rank_no_change_first():
    assert not gr.repair(CHAIN, "fine", model=proposing(None, "remove 1"))
    result = gr.repair(CHAIN, "wrong", model=proposing("remove 1", None, "remove 2"))
    assert [each.edit for each in result.alternatives] == [gr.Remove(2)]


def test_a_location_keeps_the_edits_that_touch_it():
    model = proposing("remove 1", "insert 'x' after 1", "insert 'x' after 2", "reorder 3 and 5")
    result = gr.repair(CHAIN, at="c", model=model)
    assert [str(each.edit) for each in (result, *result.alternatives)] == [
        'insert "x" after step 2',
        "reorder step 3 and step 5",
    ]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({}, gr.UsageError),
        ({"feedback": " "}, gr.UsageError),
        ({"at": 9}, gr.EditError),
        ({"feedback": "x", "min_confidence": 2}, gr.UsageError),
        ({"memory": "lessons.db"}, gr.UsageError),
        ({"feedback": "x", "model": "./no-such-folder"}, gr.ModelError),
    ],
)
def test_bad_arguments(options, error):
    with pytest.raises(error):
        gr.repair(CHAIN, **options)


def test_a_batch_goes_on_past_a_reply_that_does_not_apply():
    records = [{"script": "a -> b", "feedback": f"remove {n}"} for n in (1, 9, 2)]
    with ThreadPoolExecutor(2) as executor:
        first, failed, last = gr.repair_batch(records, executor, model=obedient)
    assert (first["prediction"], last["prediction"]) == ("remove step 1", "remove step 2")
    assert "no step 9" in failed["error"]


def test_a_batch_can_repair_at_the_mistakes_that_were_found():
    records = [{"script": "a -> b"}, {"script": "a -> b -> c"}]
    found = gr.find_batch(records, model=lambda script: 3 if len(script) == 3 else None)
    repaired = gr.repair_batch(found, at="mistake", model=proposing("remove 1", "remove 3"))
    assert [each["prediction"] for each in repaired] == [None, "remove step 3"]
