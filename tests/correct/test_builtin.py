"""The shipped corrector. Its accuracy is measured in benchmarks/, not here."""

import json

import pytest

import graphrepair as gr
from tests.support import CHAIN, FIXTURES, json_lines, texts

ALLIGATOR = FIXTURES / "alligator.dot"
VEHICLE = "You cannot drive without getting in a vehicle"


def test_feedback_that_is_an_edit_is_taken_at_its_word():
    result = gr.repair(CHAIN, "Remove step 3.")
    assert (result.edit, result.confidence) == (gr.Remove(3), 1)


@pytest.mark.model
def test_the_demo_puts_the_two_steps_in_order(cli):
    assert not gr.load(ALLIGATOR).precedes("get in car", "drive to zoo")
    run = cli("repair", ALLIGATOR, VEHICLE)
    assert gr.loads(run.out) == gr.load(ALLIGATOR).apply("order 'get in car' before 'drive to zoo'")
    assert "confidence" in run.err


@pytest.mark.model
@pytest.mark.parametrize(
    "feedback",
    [
        "Let the paint dry between coats",
        "Looks great, thanks!",
        "No ticket, no entry: buy it first",
    ],
    ids=["unrelated", "praise", "satisfied"],
)
def test_feedback_that_asks_for_nothing_changes_nothing(feedback):
    script = gr.Script(["drive to the zoo", "buy a ticket", "enter the zoo", "see the animals"])
    result = gr.repair(script, feedback)
    assert (result.edit, result.script) == (None, script)
    assert gr.repair(script, feedback, min_confidence=0).edit == result.alternatives[0].edit


@pytest.mark.model
def test_an_inserted_step_is_a_short_imperative_from_the_feedback():
    script = gr.Script(["open the shop's website", "fill the basket", "wait for the parcel"])
    result = gr.repair(
        script, "You have to pay for goods you buy online", allow=["insert"], min_confidence=0
    )
    assert result.edit.text.startswith("pay")
    assert len(result.edit.text.split()) <= 6
    assert result.confidence >= result.alternatives[0].confidence > 0


@pytest.mark.model
def test_a_script_longer_than_the_window_is_read_to_its_end():
    filler = [f"wipe shelf number {n} of the big cupboard with a damp cloth" for n in range(45)]
    script = gr.Script([*filler, "set fire to the curtains", "go home"])
    result = gr.repair(script, "Burning the curtains is dangerous.", allow=["remove"], top=1)
    assert "set fire to the curtains" not in texts(result.script)


@pytest.mark.model
def test_a_repaired_batch_can_be_scored(cli, write):
    records = gr.read_records(FIXTURES / "scoring" / "gold.jsonl")[:2]
    run = cli("repair", "--batch", write("cases.jsonl", [*records, {"script": "a -> b"}]))
    *repaired, failed = json_lines(run.out)
    assert run.status == 2
    assert "feedback" in failed["error"]
    for record in repaired:
        before, after = (gr.loads(json.dumps(record[name])) for name in ("script", "repaired"))
        assert before.apply(record["prediction"]) == after
    assert json.loads(cli("score", "-", "--json", stdin=run.out).out)["n"] == 3


def test_no_repair_is_a_negative_answer(cli):
    run = cli("repair", "-", "remove step 1", "--allow", "order", "--json", stdin="a -> b")
    assert (run.status, json.loads(run.out)["prediction"]) == (1, None)


@pytest.mark.model
def test_a_step_that_the_feedback_only_implies_is_worded_by_the_writer():
    script = gr.Script(["get the bike", "ride to the park"])
    result = gr.repair(
        script, "Riding with no helmet is dangerous", allow=["insert"], min_confidence=0
    )
    assert "helmet" in result.edit.text
    assert len(result.edit.text.split()) <= 6
