import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import After, Before, Insert, Named, Order, Remove, Reorder, Unorder, strategies
from tests.support import scripts_with

SPELLINGS = {
    'insert node over "X" at after step 3': Insert("X", After(3)),
    'insert node over "X" at step 4': Insert("X", Before(4)),
    'insert node over "X" at start': Insert("X", gr.Start()),
    'insert node over "X" at at end': Insert("X", gr.End()),
    'insert node over "X" at between 1 and 2': Insert("X", gr.Between(1, 2)),
    "move node over 1 at alongside step2": gr.Move(1, gr.Alongside(2)),
    'reword node over "X" at 2': gr.Reword(2, "X"),
    'remove node over "stir" at step 5': Remove(Named(5, "stir")),
    "reorder edge over <'a', 'b'> at <step 2, step 3>": Reorder(Named(2, "a"), Named(3, "b")),
    "add partial order over <2, 3>": Order(2, 3),
    "remove partial order over ⟨2, 3⟩": Unorder(2, 3),
    "insert node ‘walk to the car’ after ‘pay’": Insert("walk to the car", After("pay")),
    "add partial order type '<get in a car, drive to zoo>'": Order("get in a car", "drive to zoo"),
    "add partial order between '<a, b>'": Order("a", "b"),
    "remove partial order between ⟨A, B⟩": Unorder("A", "B"),
    "remove partial order type ‘⟨A, B⟩’": Unorder("A", "B"),
    "Remove node 'pull chair in'": Remove("pull chair in"),
    "Reorder edge between '< edge the lawn , start mower >'": Reorder(
        "edge the lawn", "start mower"
    ),
    "Insert node 'fix the chair's leg' before 4": Insert("fix the chair's leg", Before(4)),
    "insert ‘the chair’s leg’ before 4": Insert("the chair’s leg", Before(4)),
    "Remove node 6": Remove(6),
    "Reorder edge between 2 , 3": Reorder(2, 3),
    "Insert 'drive home' after 4": Insert("drive home", After(4)),
    "Remove 4": Remove(4),
    "Reorder 3 , 4": Reorder(3, 4),
    "[INSERT] look at it [AFTER] step out [END]": Insert("look at it", After("step out")),
    "[REMOVE] 2 eggs in [END]": Remove("2 eggs in"),
    "[REORDER] a and b [AND] 3 [END]": Reorder("a and b", 3),
    "REMOVE STEP 2.": Remove(2),
    "insert “X” At End": Insert("X", gr.End()),
    r'insert "a\n\"b\" \u00e9" at end': Insert('a\n"b" é', gr.End()),
    r"insert 'open C:\new' at end": Insert(r"open C:\new", gr.End()),
    "insert rinse the cup after 2": Insert("rinse the cup", After(2)),
}


@pytest.mark.parametrize(("text", "edit"), SPELLINGS.items())
def test_spellings(text, edit):
    assert gr.parse_edit(text) == edit


@pytest.mark.parametrize(
    ("text", "kind", "arg", "location"),
    [
        ("insert 'X' after 3", "insert", "X", After(3)),
        ("move 1 before 3", "move", 1, Before(3)),
        ("reword 2 as 'X'", "reword", "X", 2),
        ("remove 2", "remove", 2, 2),
        ("order 2 before 1", "order", (2, 1), (2, 1)),
    ],
)
def test_every_edit_has_a_kind_an_arg_and_a_location(text, kind, arg, location):
    edit = gr.parse_edit(text)
    assert (edit.kind, edit.arg, edit.location) == (kind, arg, location)


@given(scripts_with(strategies.patches), st.sampled_from(["printed", "literal"]))
def test_print_then_parse_gives_the_same_patch(case, style):
    _, patch = case
    assert gr.parse_patch(patch.format(style)) == patch


names = st.integers(0, 99) | st.text() | st.builds(Named, st.integers(0, 99), st.text())


@given(names, names, st.text(), st.sampled_from(["printed", "literal"]))
def test_any_name_and_text_survives_printing(one, other, text, style):
    for edit in (Remove(one), Order(one, other), gr.Reword(one, text), Insert(text, After(one))):
        assert gr.parse_edit(edit.format(style)) == edit


def test_the_script_picks_the_split_that_names_its_steps():
    script = gr.Script(["salt, pepper and oil", "toss", "look at map"])
    text = "Reorder edge between '< salt, pepper and oil , toss >'"
    assert gr.parse_edit(text, on=script) == Reorder("salt, pepper and oil", "toss")
    assert script.apply("remove node over look at map") == script.apply("remove 3")


def test_several_splits_are_listed_and_not_guessed():
    script = gr.Script(["a", "b and c", "a and b", "c"])
    with pytest.raises(gr.ParseError, match="several readings") as caught:
        gr.parse_edit("reorder a and b and c", on=script)
    assert 'reorder "a" and "b and c"' in str(caught.value)
    assert 'reorder "a and b" and "c"' in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "remove",
        "remove step",
        "remove step -1",
        "remove step 3 please",
        "delete step 3",
        'insert "X"',
        'insert "X after step 3',
        "reorder step 1 and",
        "remove 1; remove 2",
        'insert "a" aftr 1; insert "b" after 2',
        "remove 'a' remove 'b' 3",
    ],
)
def test_what_is_not_one_edit_does_not_parse(text):
    with pytest.raises(gr.ParseError) as caught:
        gr.parse_edit(text)
    assert not re.search("[A-Z]_|_[A-Z]", str(caught.value))


def test_a_syntax_error_has_a_place_a_caret_and_what_was_expected():
    with pytest.raises(gr.ParseError) as caught:
        gr.parse_patch('remove 1\ninsert "X" near step 2')
    error = caught.value
    assert (error.line, error.column) == (2, 12)
    assert "'after'" in error.expected
    assert str(error).endswith('  insert "X" near step 2\n             ^')


@given(st.lists(st.sampled_from([*" ".join(SPELLINGS).split(), ";", "\n", "\\"]), max_size=9))
def test_any_text_parses_or_raises_our_error(words):
    try:
        assert isinstance(gr.parse_patch(" ".join(words)), gr.Patch)
    except gr.GraphRepairError as error:
        assert str(error)


def test_endless_ambiguity_ends_in_the_limit_error():
    with pytest.raises(gr.LimitError):
        gr.parse_edit("insert " + "a between b and c " * 400)
