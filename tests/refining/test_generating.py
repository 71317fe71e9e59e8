"""Writing scripts, and backtracking."""

import pytest

import graphrepair as gr
from tests.fakes import CAUSAL, Replies
from tests.support import CHAIN, DIAMOND, edges, texts


@pytest.mark.parametrize(
    "reply",
    [
        "1. boil\n2. pour",
        "Sure! Here you go:\n\n1. **boil**\n1. pour\n\nEnjoy!",
        "```\n- boil\n- pour\n```",
        "Steps:\nboil\npour",
        "Step 1: boil\nStep 2: pour\n3. drink",
    ],
)
def test_a_list_is_taken_from_the_reply(reply):
    script = gr.generate("make tea", model=Replies(reply), max_steps=2)
    assert (script, script.goal) == (gr.Script(["boil", "pour"]), "make tea")


def test_a_reply_without_steps_is_an_error():
    with pytest.raises(gr.ModelError, match="no steps"):
        gr.generate("make tea", model=Replies(""))


def test_backtracking_samples_until_the_step_differs_then_goes_on_greedily():
    generator = Replies("3. c", "3. C.", "3. x\n4. ignored", "1. a\n2. b\n3. x\n4. y")
    result = gr.backtrack(CHAIN, 3, generator)
    assert (texts(result.script), CHAIN.apply(result.edit)) == (list("abxy"), result.script)
    assert generator.temperatures == [1, 1, 1, 0]
    assert not any("3. c" in prompt for prompt in generator.prompts)


def test_backtracking_gives_up_after_eight_tries():
    generator = Replies("3. c")
    assert not gr.backtrack(CHAIN, 3, generator)
    assert len(generator.prompts) == 8


def test_backtracking_keeps_a_branch_that_does_not_depend_on_the_mistake():
    assert edges(gr.backtrack(DIAMOND, "b", Replies("x", "y")).script) == "ac ax cy xy"


@pytest.mark.model
def test_a_real_model_writes_a_script_and_writes_it_again_from_a_step(cli):
    script = gr.loads(cli("generate", "make tea", "--model", CAUSAL, "--max-steps", 3).out)
    assert (script.goal, len(script)) == ("make tea", 3)
    result = gr.repair(script, at=2, model=gr.LocalModel(CAUSAL, max_tokens=40))
    assert texts(result.script)[0] == texts(script)[0]
    assert texts(result.script)[1] != texts(script)[1]
