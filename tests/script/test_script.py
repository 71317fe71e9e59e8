import pickle

import pytest
from hypothesis import given

import graphrepair as gr
from tests.support import CHAIN, DIAMOND, any_script, numbered, scripts_with, shuffled


def test_equality_ignores_goal_ids_and_redundant_edges():
    other = gr.Script({7: "c", 8: "b", 9: "a"}, [(9, 8), (8, 7), (9, 7)], goal="other")
    assert other == gr.Script(["a", "b", "c"])
    assert hash(other) == hash(gr.Script(["a", "b", "c"]))


def test_equality_sees_exact_texts_and_order():
    assert gr.Script(["a", "b"]) != gr.Script(["A", "b"])
    assert gr.Script(["a", "b"]) != gr.Script(["b", "a"])
    assert gr.Script(["a", "b"]) != gr.Script(["a", "b"], [])


@given(scripts_with(shuffled))
def test_equality_and_hash_are_blind_to_listing_order(case):
    script, (twin, _) = case
    assert script == twin
    assert hash(script) == hash(twin)


def test_a_script_is_immutable():
    script = gr.loads("digraph { a [color=red]; a -> b }")
    with pytest.raises(AttributeError):
        script.goal = "other"
    with pytest.raises(TypeError):
        script.steps[0].attrs["color"] = "blue"
    with pytest.raises(TypeError):
        script.edges["b", "a"] = {}


def test_a_cycle_is_refused_with_its_steps_in_order():
    with pytest.raises(gr.InvalidScriptError, match='cycle: "b" -> "c" -> "d" -> "b"'):
        gr.Script(list("abcd"), [(1, 2), (2, 3), (3, 4), (4, 2)])


def test_every_fault_is_listed():
    with pytest.raises(gr.InvalidScriptError) as caught:
        gr.Script(list("abcde"), [(1, 2), (2, 1), (3, 4), (4, 3), (5, 5), (5, 9)])
    assert len(caught.value.faults) == 4


@pytest.mark.parametrize("arguments", [("a -> b",), ([1, 2],), (["a"], [1]), (None,)])
def test_bad_arguments_get_a_typed_error(arguments):
    with pytest.raises(gr.InvalidScriptError):
        gr.Script(*arguments)


def test_steps_and_order_can_be_looked_up():
    assert DIAMOND.step("c").number == 3
    assert DIAMOND.precedes("a", 4)
    assert not DIAMOND.precedes("b", "c")


@given(any_script)
def test_repr_and_pickle_rebuild_the_script(script):
    assert numbered(eval(repr(script), {"Script": gr.Script})) == numbered(script)
    assert numbered(pickle.loads(pickle.dumps(script))) == numbered(script)


def test_errors_survive_pickling():
    with pytest.raises(gr.ParseError) as caught:
        CHAIN.apply("remove step 1 2")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_nothing_recurses_on_a_long_chain():
    script = gr.Script(["stir"] * 3000)
    assert script.apply("remove 1500") == script.apply("remove 1")


def test_changes_lists_steps_and_edges_with_their_attributes():
    before = gr.loads("digraph { b [color=red]; a -> b [weight=2]; b -> c }")
    change = gr.changes(before, before.apply("remove 'b'; reword 'a' as 'z'; insert 'd' at end"))
    assert [(step.text, step.attrs) for step in change.dropped_steps] == [("b", {"color": "red"})]
    assert [step.text for step in change.added_steps] == ["d"]
    assert [(old.text, new.text) for old, new in change.reworded_steps] == [("a", "z")]
    assert change.dropped_edges == {("a", "b"): {"weight": "2"}, ("b", "c"): {}}
    assert set(change.added_edges) == {("a", "c"), ("c", "d")}
    assert not gr.changes(before, before)
