import json

import pytest

import graphrepair as gr
from tests.support import DIAMOND, FIXTURES, edges, numbered, texts


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("wash up\ndry", None),
        ("1. wash up\n\n2. dry\n", None),
        ("Goal: tidy\n1) wash up\r\n2) dry", "tidy"),
        ("# tidy\n- wash up\n- dry", "tidy"),
        ("tidy:\n* [ ] wash up\n* [x] dry", "tidy"),
        ("[ ] wash up\n[x] dry", None),
        ("**Goal:** tidy\nSteps:\nStep 1: **wash up**\n**Step 2:** dry", "tidy"),
        ("1. wash\n   up\n2. dry", None),
        ("Goal: tidy Steps: 1. wash up 2. dry", "tidy"),
        ('Here it is:\n```dot\ndigraph { "wash up" -> dry }\n```\nEnjoy!', None),
        ("wash up -> dry", None),
        ("step0: wash up; step1: dry; step0 -> step1", None),
        ('{"goal": "tidy", "steps": ["wash up", {"text": "dry"}]}', "tidy"),
        ('{"steps": {"4": "dry", "7": "wash up"}, "edges": [[7, 4]]}', None),
        ('["wash up", "dry"]', None),
        ('{"text": "Goal: tidy Steps: 1. wash up 2. dry", "summary": "fine"}', "tidy"),
        ('{"input_script": "wash up -> dry", "metadata": {"goal": "tidy"}}', "tidy"),
        ('{"input": "tidy", "steps": ["wash up", "dry"], "mistake_index": null}', "tidy"),
    ],
)
def test_the_format_is_detected(text, goal):
    script = gr.loads(text)
    assert (script, script.goal) == (gr.Script(["wash up", "dry"]), goal)


def test_a_named_format_overrides_detection():
    assert texts(gr.loads("a -> b", "list")) == ["a -> b"]
    with pytest.raises(gr.FormatError, match="choose from"):
        gr.loads("a", "yaml")


def test_a_list_says_what_a_step_comes_after():
    text = "1. a\n2. b\n3. c (after 1)\n4. d (after 2, 3)\n"
    assert gr.dumps(DIAMOND, "list") == text
    assert edges(gr.loads(text + "5. e (after none)")) == "ab ac bd cd"


def test_a_list_quotes_text_that_would_be_misread():
    assert gr.dumps(gr.Script(["rest (after 2)"]), "list") == '1. "rest (after 2)"\n'


def test_a_one_line_list_is_cut_only_at_the_next_number():
    script = gr.loads("Goal: bake Steps: 1. set to 350. wait 2. add 1.5 cups")
    assert texts(script) == ["set to 350. wait", "add 1.5 cups"]


def test_arrows_have_lone_steps_and_refuse_repeats():
    assert gr.loads("a -> b; c") == gr.Script(["a", "b", "c"], [(1, 2)])
    with pytest.raises(gr.FormatError, match=r'"a" is repeated.*--to json'):
        gr.dumps(gr.Script(["a", "b", "a"]), "arrows")


def test_json_steps_are_plain_unless_they_have_more_to_keep():
    data = {"steps": ["a", {"text": "b", "minutes": 5}], "edges": [[1, 2, {"w": 1}]], "by": "me"}
    assert json.loads(gr.dumps(gr.loads(json.dumps(data)), "json")) == data
    edited = json.loads(gr.dumps(gr.Script(["a", "b"]).apply("insert 'x' at start"), "json"))
    assert edited == {"steps": ["x", "a", "b"], "edges": [[1, 2], [2, 3]]}


def test_the_stored_json_sample_opens_whole():
    path = FIXTURES / "stored" / "script.json"
    script = gr.load(path)
    assert numbered(script) == ([(2, "peel"), (3, "dice"), (5, "simmer")], {(2, 3), (3, 5)})
    assert json.loads(gr.dumps(script, "json")) == json.loads(path.read_text())


RECORD = {
    "scenario": "nap",
    "events": {"0": "lie down", "1": "draw blinds", "2": "NONE", "3": "nap"},
    "context": "at home",
    "events_minutes": {"0": 1.0, "1": 2.0},
    "flatten_input_for_edge_prediction": "step0: lie down; step1: draw blinds; "
    "step2: decided to nap; step3: nap",
    "flatten_input_for_script_generation": "You want to nap. How can you do this in 4 steps?",
    "flatten_output_for_script_generation": "step0: decided to nap; step1: draw blinds; "
    "step2: lie down; step3: nap; step0 -> step1; step1 -> step2; step2 -> step3",
    "gold_edges_for_prediction": ["0->3", "1->0", "2->1"],
}


def test_a_proscript_record_is_numbered_by_its_generation_text_and_written_back_whole():
    script = gr.loads(json.dumps(RECORD))
    assert script.step(1).text == "draw blinds"
    assert json.loads(gr.dumps(script, "proscript")) == RECORD


def test_an_edited_proscript_record_stays_true_under_both_numberings():
    script = gr.loads(json.dumps(RECORD)).apply("remove 'draw blinds'")
    record = json.loads(gr.dumps(script, "proscript"))
    assert record["events"] == {"0": "lie down", "2": "NONE", "3": "nap"}
    assert (record["events_minutes"], record["context"]) == ({"0": 1.0}, "at home")
    assert record["flatten_input_for_script_generation"].endswith("in 3 steps?")
    del record["flatten_output_for_script_generation"]
    assert gr.loads(json.dumps(record)) == script


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("1. a\n1. b", "number 1 is repeated"),
        ("1. a (after 4)", "unknown step 4"),
        ("1. a\nchatter\n2. b", "line 2"),
        ("a -> ; b", "each side"),
        ("step0: a; step0 -> step4", "unknown step step4"),
        ("step0: a; step0: b", "two steps have the id"),
        ('{"steps": ["a"', "line 1, column 15"),
        ('{"steps": ["a", 5]}', "step 2 must be text"),
        ('{"steps": ["a"], "edges": [[0, 1]]}', "unknown step 0"),
        ('{"steps": ["a"], "edges": [1]}', "pair of steps"),
        ('{"steps": {"1": "a", "1": "b"}}', "twice"),
        ('{"goal": "x"}', '"steps"'),
        ('{"steps": []}\n{"steps": []}', "--batch"),
        ('{"steps": ' + "[" * 100_000, "nested"),
    ],
    ids=range(15),
)
def test_bad_text_is_refused_with_its_file_and_cause(write, text, message):
    with pytest.raises(gr.GraphRepairError, match=rf"bad\.txt: .*{message}"):
        gr.load(write("bad.txt", text))
