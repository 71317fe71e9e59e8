import networkx as nx
import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair.correct.candidates import FEATURE_COUNT, candidates, features
from graphrepair.correct.wording import best_wording
from tests.support import CHAIN, any_script, texts


def proposing(*edits):
    return lambda script, feedback: (gr.Proposal(edit, 0.5) for edit in edits)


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


@given(any_script)
def test_every_candidate_applies(script):
    for candidate in candidates(script):
        assert isinstance(script.apply(candidate.edit), gr.Script)
        assert len(features(script, candidate)) == FEATURE_COUNT


def test_too_many_steps_are_refused_and_not_cut():
    with pytest.raises(gr.LimitError, match="at most 200"):
        candidates(gr.Script(["a"] * 201))


def test_a_wording_is_new_and_prefers_the_feedbacks_words():
    script = gr.Script(["walk to the car"])
    wordings = [
        ("Walk to car", -0.1),
        ("start the engine", -0.5),
        ("unlock the door", -0.7),
        ("", 0),
    ]
    assert best_wording(wordings, script, "The door is still locked") == "unlock the door"
