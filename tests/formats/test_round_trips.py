import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from tests.support import any_script, numbered, scripts_with

SYNTAX = ['"', "\\", "\n", "\r", " ", "1. ", "**", "(after 1)", "Steps: ", "&", "#", ";", "[x] "]
SYNTAX += ["->", "step1: ", "```", "\0", "N", "amp;", "{", "<", "|", "%", "\ud800", "NONE"]
hostile = st.lists(st.sampled_from(SYNTAX), max_size=4).map("".join)
hostile_scripts = st.builds(
    lambda steps, goal: gr.Script(steps, goal=goal or None),
    st.lists(hostile, max_size=3) | st.dictionaries(hostile, hostile, max_size=3),
    hostile,
)
edited_scripts = scripts_with(strategies.patches).map(lambda case: gr.apply(*case))
every_script = any_script | edited_scripts | hostile_scripts


@pytest.mark.parametrize("format", ["dot", "json", "list"])
@given(script=every_script)
def test_write_then_read_keeps_goal_numbers_texts_and_edges(format, script):
    back = gr.loads(gr.dumps(script, format).encode())
    assert (back, back.goal, numbered(back)) == (script, script.goal, numbered(script))


@pytest.mark.parametrize("format", ["arrows", "proscript", "proscript-text"])
@given(script=every_script)
def test_other_writers_read_back_equal_or_refuse(format, script):
    try:
        text = gr.dumps(script, format)
    except gr.FormatError as error:
        assert "--to json" in str(error)
    else:
        assert gr.loads(text) == script


@given(script=strategies.scripts(min_size=1, texts=st.just("a"), unique_texts=True))
def test_plain_texts_are_never_refused(script):
    for format in ("proscript", "proscript-text"):
        assert numbered(gr.loads(gr.dumps(script, format))) == numbered(script)
    renumbered = gr.loads(gr.dumps(script, "arrows"))
    assert numbered(gr.loads(gr.dumps(renumbered, "arrows"))) == numbered(renumbered)


@given(every_script)
def test_pydot_round_trip(script):
    back = gr.Script.from_pydot(script.to_pydot())
    assert (back.goal, numbered(back)) == (script.goal, numbered(script))


@given(st.lists(st.sampled_from([*SYNTAX, "digraph {", "}", '{"steps":', "[", "]", "a"])))
def test_any_text_loads_or_raises_our_error(parts):
    try:
        assert isinstance(gr.loads("".join(parts)), gr.Script)
    except gr.GraphRepairError as error:
        assert str(error)
