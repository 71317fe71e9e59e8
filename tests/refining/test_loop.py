from functools import reduce

import pytest

import graphrepair as gr
from tests.fakes import CAUSAL, obedient, proposing
from tests.servers import completion
from tests.support import CHAIN, texts


def no_vowels(script):
    return next((f"remove {step.number}" for step in script if step.text in "aeiou"), None)


def test_it_stops_when_the_checker_has_no_complaint_and_its_trail_replays():
    result = gr.refine(CHAIN, critic=no_vowels, model=obedient)
    assert (texts(result.script), result.stopped) == (list("bcd"), "no complaint")
    assert result.trail == (gr.Remove(1), gr.Remove(4))
    assert reduce(gr.Script.apply, result.trail, CHAIN) == result.script


def test_it_stops_after_four_rounds_and_passes_on_the_whole_history():
    heard = []

    def critic(script, history):
        heard.append([each.script for each in history])
        return "remove 1"

    result = gr.refine(CHAIN, critic=critic, model=obedient)
    assert (texts(result.script), result.stopped) == (["e"], "out of rounds")
    assert [list(map(len, scripts)) for scripts in heard] == [[], [5], [5, 4], [5, 4, 3]]


def test_it_stops_before_it_returns_to_a_script_seen_before():
    result = gr.refine(CHAIN, critic=lambda script: "reorder 1 and 2", model=obedient)
    assert (texts(result.script), result.stopped) == (list("bacde"), "seen before")


def test_it_stops_on_low_confidence():
    model = proposing("remove 1", confidence=0.4)
    result = gr.refine(CHAIN, critic=lambda script: "wrong", model=model, min_confidence=0.5)
    assert (result.script, result.trail, result.stopped) == (CHAIN, (), "low confidence")


def test_allow_and_accept_hold_in_every_round():
    options = {"critic": no_vowels, "model": obedient}
    assert not gr.refine(CHAIN, allow=["insert"], **options)
    result = gr.refine(CHAIN, accept=lambda script: "e" in texts(script), **options)
    assert texts(result.script) == list("bcde")


def test_a_critic_may_give_a_location():
    model = proposing("remove 1", "remove 2")
    result = gr.refine(CHAIN, critic=lambda script: gr.Finding(2), model=model, rounds=1)
    assert result.trail == (gr.Remove(2),)


def test_a_chat_model_is_its_own_critic_and_is_told_the_history(server):
    removal = completion({"action": "remove", "step": 1})
    server.answers = [
        completion("a is odd"),
        removal,
        completion("so is b"),
        removal,
        completion("None."),
    ]
    result = gr.refine(CHAIN, model=gr.ChatModel("m", base_url=server.url))
    assert (texts(result.script), result.stopped) == (list("cde"), "no complaint")
    told = ["a is odd" in request["messages"][-1]["content"] for request in server.requests]
    assert told == [False, True, True, True, True]


def test_a_batch_gives_one_patch_with_the_whole_trails_effect():
    [record] = gr.refine_batch([{"script": CHAIN}], critic=no_vowels, model=obedient)
    assert record["trail"] == ["remove step 1", "remove step 4"]
    assert texts(CHAIN.apply(record["prediction"])) == record["repaired"]["steps"] == list("bcd")


@pytest.mark.parametrize(
    "options", [{"rounds": 0}, {"critic": "gold"}, {"critic": "model"}, {"critic": lambda s: True}]
)
def test_bad_arguments(options):
    with pytest.raises(gr.UsageError):
        gr.refine(CHAIN, model=obedient, **options)


@pytest.mark.model
@pytest.mark.parametrize(
    "model", [None, gr.LocalModel(CAUSAL, max_tokens=30)], ids=["finder", "self"]
)
def test_real_models_leave_a_trail_that_replays(model):
    steps = ["get the bread", "eat the toast", "put bread in the toaster", "wait for it to pop up"]
    script = gr.Script(steps, goal="have toast")
    result = gr.refine(script, model=model, rounds=2, min_confidence=0)
    assert reduce(gr.Script.apply, result.trail, script) == result.script
    assert len(result.trail) in ((1, 2) if model is None else (0, 1, 2))
