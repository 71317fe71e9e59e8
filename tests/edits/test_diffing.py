from unittest import mock

import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair import strategies
from graphrepair.edits.diffing import planner
from tests.support import CHAIN, any_script, few_texts, scripts_with, shuffled


@given(any_script, any_script)
def test_diff_round_trips_as_text(a, b):
    assert a.apply(str(gr.diff(a, b))) == b


@given(any_script, any_script)
def test_diff_round_trips_when_the_budget_is_spent(a, b):
    with mock.patch.object(planner, "WORK_BUDGET", -1):
        assert a.apply(gr.diff(a, b)) == b


def edited(script):
    edits = strategies.edits(script) | strategies.edits(script, texts=few_texts)
    return edits.map(script.apply).flatmap(shuffled)


@given(scripts_with(edited))
def test_one_edit_is_found_whenever_one_suffices(case):
    script, (result, _) = case
    assert len(gr.diff(script, result)) == (0 if script == result else 1)


@pytest.mark.parametrize(
    "patch",
    [
        "reorder 1 and 2; reorder 4 and 5",
        "remove 1; insert 'x' after 3; reword 5 as 'y'",
        "unorder 1 and 2; insert 'x' alongside 4",
        "move 1 at end; insert 'x' between 2 and 5",
    ],
)
def test_a_few_edits_come_back_as_no_more(patch):
    assert len(gr.diff(CHAIN, CHAIN.apply(patch))) <= len(gr.parse_patch(patch))


def test_a_long_script_gets_a_short_patch():
    script = gr.Script([f"task {number}" for number in range(600)])
    result = script.apply("reorder 10 and 500; remove 77; insert 'x' after 300")
    assert len(gr.diff(script, result)) == 3
