import pytest

import graphrepair as gr
from graphrepair.correct.instructions import as_instruction

TEA = gr.Script(
    [
        "fill the kettle",
        "pour the water",
        "boil the water",
        "add milk",
        "add sugar",
        "stir the tea",
    ],
    [(1, 2), (2, 3), (3, 4), (3, 5), (4, 6), (5, 6)],
)


@pytest.mark.parametrize(
    ("feedback", "edit"),
    [
        ("Remove step 3.", "remove 3"),
        ("please delete the fifth step", "remove 5"),
        ("Get rid of #4!", "remove 4"),
        ("drop the last step", "remove 6"),
        ("take step two out", "remove 2"),
        ("Step 5 is unnecessary", "remove 5"),
        ("skip adding sugar", "remove 5"),
        ("swap 2 and 3", "reorder 2 and 3"),
        ("Could you switch steps 1 and 3 around?", "reorder 1 and 3"),
        ("steps 2 and 3 are in the wrong order", "reorder 2 and 3"),
        ("boil the water before you pour it", "reorder 2 and 3"),
        ("Pour the water after boiling it.", "reorder 2 and 3"),
        ("before pouring, boil the water", "reorder 2 and 3"),
        ("step 3 should come before step 2", "reorder 2 and 3"),
        ("You must add the sugar before you add the milk", "order 5 before 4"),
        ("steps 1 and 2 can happen in either order", "unorder 1 and 2"),
        ("move step 1 to the end", "move 1 at end"),
        ("move the 3rd step right before step 2", "move 3 before 2"),
        ("add a step to get a cup after step 1", "insert 'get a cup' after 1"),
        ('After step 6, add "drink it"', "insert 'drink it' after 6"),
        ("change step 4 to 'add cream'", "reword 4 as 'add cream'"),
    ],
)
def test_an_instruction_is_taken_at_its_word(feedback, edit):
    result = gr.repair(TEA, feedback)
    assert (result.script, result.confidence) == (TEA.apply(edit), 1)


def test_an_instruction_that_the_script_obeys_changes_nothing():
    assert not gr.repair(TEA, "fill the kettle before boiling the water")


@pytest.mark.parametrize(
    "feedback",
    [
        "don't remove step 3",
        "remove the tea bag",
        "The plan tells you to pour the water before you boil it",
        "never pour the water before you boil it",
        "you pour the water before you boil it",
        "pour the water before boiling it?",
        "add before you stir",
        "insert the plug before step 3",
    ],
)
def test_anything_less_sure_is_left_to_the_model(feedback):
    assert as_instruction(TEA, feedback) is None


def test_an_instruction_about_no_step_is_an_error():
    with pytest.raises(gr.EditError, match="no step 9"):
        gr.repair(TEA, "delete step 9")
