import pytest

import graphrepair as gr

SCRIPT = gr.loads(
    """digraph {
        a [label="Stir."]; b [label=stir]; c [label="step 1"]; d [label="saute\u0301 it"]
        e [label=wait]; f [label=wait]; a -> b -> c -> d -> e -> f
    }"""
)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("stir", 2),
        ("Stir.", 1),
        (" SAUTÉ  it.", 4),
        ("e", 5),
        ("step 1", 3),
        ("step 2", 2),
        (gr.Named(6, "Wait"), 6),
    ],
)
def test_a_name_is_exact_then_folded_then_an_id_then_a_number(name, number):
    assert SCRIPT.step(name).number == number


def test_several_matches_give_their_numbers():
    with pytest.raises(gr.EditError, match='step 5 "wait", step 6 "wait"'):
        SCRIPT.step("wait")


def test_no_match_gives_the_nearest_steps():
    with pytest.raises(gr.EditError, match="nearest: step 4"):
        SCRIPT.step("saute them")


def test_two_numbers_for_one_step_are_refused():
    with pytest.raises(gr.EditError, match="same step"):
        SCRIPT.apply("remove node over step 1 at step 2")


def test_resolve_names_steps_by_number():
    assert gr.parse_edit("order 'stir' before 'e'").resolve(SCRIPT) == gr.Order(2, 5)
    patch = gr.parse_patch("insert 'x' at end; remove 'x'")
    assert patch.resolve(SCRIPT)[1] == gr.Remove(7)
