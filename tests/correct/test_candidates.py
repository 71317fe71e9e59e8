import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair.correct.candidates import FEATURE_COUNT, candidates, features
from graphrepair.correct.merging import merged
from graphrepair.correct.wording import best_wording
from tests.support import any_script


@given(any_script)
def test_every_candidate_applies(script):
    for candidate in candidates(script):
        assert isinstance(script.apply(candidate.edit or []), gr.Script)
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


def test_equivalent_edits_share_their_probability():
    script = gr.Script(["stir", "Stir.", "serve"])
    removals = [each for each in candidates(script) if each.kind == "remove"]
    ranked = merged(script, dict(zip(removals, (0.35, 0.25, 0.4), strict=True)))
    assert [(each.edit, share) for each, share in ranked] == [
        (gr.Remove(1), pytest.approx(0.6)),
        (gr.Remove(3), 0.4),
    ]
