"""The chat back end: against a scripted server for faults, and against a real one."""

import json
import logging
import pickle
import traceback

import jsonschema
import pytest

import graphrepair as gr
from tests.fakes import CAUSAL
from tests.servers import completion, transformers_server
from tests.support import CHAIN, DIAMOND, json_lines

KEY = "sk-never-to-be-shown"


def action(name, step=None, other_step=None, text=None):
    return {"action": name, "step": step, "other_step": other_step, "text": text}


REMOVAL = completion(action("remove", 2))


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr("graphrepair.models.chat.sleep", slept.append)
    return slept


def repaired(server, *answers, script=CHAIN):
    server.answers = list(answers)
    return gr.repair(script, "wrong", model=gr.ChatModel("m", base_url=server.url, api_key=KEY))


@pytest.mark.parametrize(
    ("answer", "edit"),
    [
        (action("insert_after", 1, text="x"), 'insert "x" after step 1'),
        (action("insert_before", 4, text="x"), 'insert "x" before step 4'),
        (action("reorder", 1, 2), "reorder step 1 and step 2"),
        (action("order", 3, 2), "order step 3 before step 2"),
        (action("unorder", 1, 2), "unorder step 1 and step 2"),
        (action("move_after", 1, 4), "move step 1 after step 4"),
        (action("reword", 1, text="x"), 'reword step 1 as "x"'),
        (action("none"), "None"),
    ],
)
def test_every_action_fits_the_strict_schema_and_gives_its_edit(server, answer, edit):
    assert str(repaired(server, completion(answer), script=DIAMOND).edit) == edit
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    jsonschema.validate(answer, schema)
    assert (set(schema["required"]), schema["additionalProperties"]) == (set(answer), False)
    assert server.keys == [f"Bearer {KEY}"]


def test_a_server_that_ignores_the_schema_is_still_understood(server):
    chatter = f"<think>{{hm}}</think>Sure!\n```json\n{json.dumps(action('remove', 2))}\n```"
    assert repaired(server, completion(chatter)).edit == gr.Remove(2)


def test_the_second_ask_carries_the_engines_error(server):
    assert repaired(server, completion(action("order", 3, 1)), REMOVAL).edit == gr.Remove(2)
    assert "cannot order step 3 before step 1" in server.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "answer", ["no idea", action("fly"), action("remove"), action("remove", 9)]
)
def test_asking_again_is_bounded(server, answer):
    with pytest.raises(gr.ModelError, match="in 3 tries"):
        repaired(server, completion(answer))
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (completion(action("remove", 2), "length"), "cut off"),
        (completion(action("remove", 2), "content_filter"), "cut off"),
        (completion(None, refusal="I will not"), "I will not"),
        (completion(None), "no text"),
        ((200, b"<html>"), "as a chat server"),
        ((200, {"choices": []}), "as a chat server"),
        ((404, {"error": {"message": "no such model"}}), "no such model"),
        ((429, {"error": {"code": "insufficient_quota"}}), "insufficient_quota"),
    ],
)
def test_failures_are_not_answers_and_are_not_retried(server, answer, message):
    with pytest.raises(gr.ModelError, match=message):
        repaired(server, answer)
    assert len(server.requests) == 1


def test_a_busy_server_is_retried_with_backoff_or_as_it_asks(server, waits):
    assert repaired(server, (503, {}), (408, {}), (429, {}, {"Retry-After": "7"}), REMOVAL)
    assert waits == [0.5, 1, 7]
    with pytest.raises(gr.ModelError, match="500"):
        repaired(server, (500, {}))
    assert len(waits) == 6


def test_a_field_that_the_server_refuses_is_dropped(server):
    said = {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens'."}}
    assert repaired(server, (400, said), REMOVAL)
    limits = [{name for name in request if "tokens" in name} for request in server.requests]
    assert limits == [{"max_tokens", "max_completion_tokens"}, {"max_completion_tokens"}]


def test_the_key_is_never_shown(server, caplog):
    with caplog.at_level(logging.DEBUG), pytest.raises(gr.ModelError, match="401") as caught:
        repaired(server, (401, {"error": {"message": f"Incorrect key: {KEY}"}}))
    model = gr.ChatModel("m", base_url=server.url, api_key=KEY)
    assert KEY not in "".join([*traceback.format_exception(caught.value), caplog.text, repr(model)])


def test_only_our_variable_gives_a_key_and_workers_read_their_own(server, monkeypatch):
    server.answers = [completion("hello")]
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-server")
    gr.ChatModel("m", base_url=server.url)("hi")
    monkeypatch.setenv("GRAPHREPAIR_API_KEY", KEY)
    (model := gr.ChatModel("m", base_url=server.url))("hi")
    assert server.keys == ["Bearer none", f"Bearer {KEY}"]
    assert KEY.encode() not in pickle.dumps(model)


def test_a_server_that_has_stopped_is_one_clear_line(server, cli, waits):
    server.shutdown()
    server.server_close()
    run = cli("repair", "-", "wrong", "--model", "m", "--base-url", server.url, stdin="a -> b")
    assert (run.status, run.err.count("\n"), "cannot reach 127.0.0.1" in run.err) == (2, 1, True)


def test_a_refusal_fails_only_its_own_record(server, cli, write):
    server.answers = [completion(None, refusal="no"), REMOVAL]
    cases = write("cases.jsonl", [{"script": "a -> b", "feedback": "wrong"}] * 2)
    run = cli("repair", "--batch", cases, "--model", "m", "--base-url", server.url)
    failed, done = json_lines(run.out)
    assert (run.status, "refused" in failed["error"], done["prediction"]) == (
        2,
        True,
        "remove step 2",
    )


@pytest.mark.model
def test_a_real_server(tmp_path):
    with transformers_server(tmp_path / "server.log") as url:
        model = gr.ChatModel(CAUSAL, base_url=url)
        assert "paris" in model("What is the capital of France? Answer in one word.").lower()
        # This server ignores schemas and its model is tiny, so the feedback dictates the reply.
        dictated = (
            f"Reply with exactly this JSON and nothing else: {json.dumps(action('remove', 2))}"
        )
        assert gr.repair(CHAIN, dictated, model=model).edit == gr.Remove(2)
