import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from tests.support import CHAIN, DIAMOND, edges, pairs, scripts_with, texts

SEARCH = settings(max_examples=2000, database=None)


def is_chain(script):
    return len(pairs(script)) == len(script) * (len(script) - 1) // 2


@given(st.data(), st.sampled_from(["any", "chain", "branching"]))
def test_scripts_keep_to_their_arguments(data, shape):
    script = data.draw(strategies.scripts(min_size=3, max_size=5, shape=shape, unique_texts=True))
    assert 3 <= len(script) == len(set(texts(script))) <= 5
    assert shape == "any" or is_chain(script) == (shape == "chain")


@pytest.mark.parametrize(
    ("wanted", "size"),
    [
        (lambda script: len(set(texts(script))) < len(script), 2),
        (lambda script: not is_chain(script), 2),
        (lambda script: any('"' in text for text in texts(script)), 1),
        (lambda script: any(step.id == "step0" for step in script), 1),
        (lambda script: len(script.edges) == len(pairs(script)) > 2 and is_chain(script), 3),
    ],
)
def test_scripts_reach_each_feature_and_shrink_to_its_smallest_case(wanted, size):
    assert len(find(strategies.scripts(), wanted, settings=SEARCH)) == size


def test_scripts_shrink_to_a_plain_chain():
    assert edges(find(strategies.scripts(), lambda script: len(script) > 2)) == "ab bc"


@pytest.mark.parametrize("place", ["after", "before", "between", "alongside", "start", "end"])
@pytest.mark.parametrize("kind", ["insert", "move"])
def test_edits_reach_every_location(kind, place):
    found = find(strategies.edits(DIAMOND, [kind]), lambda edit: edit.place.kind == place)
    assert found.kind == kind


def test_edits_reach_every_kind_and_shrink_to_the_first_step():
    assert find(strategies.edits(CHAIN), lambda edit: edit.kind == "remove") == gr.Remove(1)
    for kind in ("insert", "reorder", "order", "unorder", "move", "reword"):
        assert find(strategies.edits(CHAIN), lambda edit, kind=kind: edit.kind == kind)


def test_patches_reach_the_steps_that_they_insert():
    def names_new_step(patch):
        return any(6 in edit.steps for edit in patch)

    assert len(find(strategies.patches(CHAIN), names_new_step, settings=SEARCH)) == 2


@given(scripts_with(strategies.invalid_edits))
def test_invalid_edits_are_refused(case):
    with pytest.raises(gr.EditError):
        gr.apply(*case)


@given(scripts_with(strategies.equivalent_edits))
def test_equivalent_edits_differ_and_mean_the_same(case):
    script, (a, b) = case
    assert gr.equivalent(a, b, on=script).level == "structural"


@pytest.mark.parametrize(
    "build",
    [
        lambda: strategies.scripts(min_size=3, max_size=2),
        lambda: strategies.scripts(shape="tree"),
        lambda: strategies.edits(CHAIN, kinds=["delete"]),
        lambda: strategies.patches(CHAIN, min_size=9),
    ],
)
def test_bad_arguments_are_refused(build):
    with pytest.raises(gr.UsageError):
        build()
