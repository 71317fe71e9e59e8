import json

import pytest

import graphrepair as gr
from tests.fakes import CAUSAL, SEQ2SEQ, Replies
from tests.support import CHAIN

TRACE = {"input": "1 + 2 + 3 =", "steps": ["1 + 2 = 4", "4 + 3 = 7"], "mistake_index": 0}


@pytest.mark.parametrize("answer", [None, 2, gr.Finding(2, 0.7)])
def test_any_callable_is_a_finder(answer):
    found = gr.find(CHAIN, model=lambda script: answer)
    assert (found.step, bool(found)) == ((2, True) if answer else (None, False))


def test_step_zero_is_a_mistake_like_any_other():
    assert gr.find(gr.Script({0: "a", 1: "b"}), model=lambda script: 0)


def test_a_finder_must_name_a_step():
    with pytest.raises(gr.ModelError, match="no step's number"):
        gr.find(CHAIN, model=lambda script: 9)


def test_a_doubtful_finding_is_dropped():
    assert not gr.find(CHAIN, model=lambda script: gr.Finding(2, 0.4), min_confidence=0.5)


@pytest.mark.parametrize(
    ("reply", "step"), [("Step 3 is wrong.", 3), ("None.", None), ("No mistake", None)]
)
def test_the_whole_trace_is_one_question(reply, step):
    generator = Replies(reply)
    assert gr.find(CHAIN, model=generator, method="trace").step == step
    assert len(generator.prompts) == 1


def test_step_by_step_shows_no_later_step_and_stops_at_the_first_no():
    generator = Replies("Yes.", "yes", "No, it is not")
    assert gr.find(CHAIN, model=generator, method="step").step == 3
    assert ["3. c" in prompt for prompt in generator.prompts] == [False, False, True]


def test_reasoning_is_judged_by_its_final_answer():
    generator = Replies("No fault here. Answer: Yes", "Yes, b is early, so", "No")
    assert gr.find(CHAIN, model=generator, method="reasoning").step == 2
    assert "b is early" in generator.prompts[-1]


def test_a_reply_that_is_no_answer_fails_its_record_only():
    failed, done = gr.find_batch([TRACE, TRACE], model=Replies("Hm", "1"), method="trace")
    assert ("Hm" in failed["error"], done["mistake"]) == (True, 1)


@pytest.mark.model
@pytest.mark.parametrize(
    ("name", "method"), [(CAUSAL, "trace"), (CAUSAL, "step"), (SEQ2SEQ, "reasoning")]
)
def test_a_real_generator_gives_a_legal_answer(name, method):
    [record] = gr.find_batch([TRACE], model=name, method=method)
    assert record["mistake"] in (1, 2, None)


@pytest.mark.model
def test_the_default_finder_and_a_repair_from_its_location(cli):
    steps = ["get the bread", "eat the toast", "put bread in the toaster", "wait for it to pop up"]
    script = gr.Script(["decided to have toast", *steps, "have toast"], goal="have toast")
    run = cli("find", "-", "--json", "--min-confidence", 0, stdin=gr.dumps(script, "json"))
    found = json.loads(run.out)
    assert (run.status, found["mistake"], 0 < found["confidence"] <= 1) == (1, 3, True)
    assert 3 in gr.repair(script, at=3).edit.steps
    assert not gr.find(script, min_confidence=1)
