"""`repair`, `refine` and `memory`, on feedback that needs no model."""

import json

import pytest

import graphrepair as gr
from tests.fakes import TINY
from tests.support import json_lines

TEA = "Goal: make tea\n1. pour water\n2. boil water\n3. sing\n"


@pytest.fixture(autouse=True)
def tea(write):
    write("tea.txt", TEA)


def test_repair_shows_the_change(cli):
    assert cli("repair", "tea.txt", "drop step 3").err.splitlines() == [
        "remove step 3  (confidence 1.00)",
        "  - sing",
        "  - boil water -> sing",
    ]


def test_a_remembered_repair_is_made_again_without_feedback(cli):
    first = cli("repair", "tea.txt", "swap 1 and 2", "--memory", "m.db", "--remember")
    again = cli("repair", "tea.txt", "--memory", "m.db")
    assert (again.out, "from lesson 1: swap 1 and 2" in again.err) == (first.out, True)
    assert json.loads(cli("repair", "tea.txt", "--memory", "m.db", "--json").out)["lesson"] == 1


def test_add_list_search_export_and_forget(cli, write):
    write("fixed.txt", TEA.replace("3. sing\n", ""))
    cli("memory", "add", "m.db", "tea.txt", "No \x1b[31msinging", "--corrected", "fixed.txt")
    cli("memory", "add", "m.db", "tea.txt", "--edit", "reorder 1 and 2")
    listed = cli("memory", "list", "m.db").out
    assert listed.splitlines() == [
        "1\tmake tea\tremove step 3\tNo \\u001b[31msinging",
        "2\tmake tea\treorder step 1 and step 2\t-",
    ]
    found = cli("memory", "search", "m.db", "tea.txt", "--embedder", TINY["encoder"], "--json")
    assert sorted(each["id"] for each in json_lines(found.out)) == [1, 2]
    cli("memory", "add", "copy.db", "--batch", "-", stdin=cli("memory", "export", "m.db").out)
    assert cli("memory", "list", "copy.db").out == listed
    assert cli("memory", "forget", "m.db", 1, 2).status == 0
    assert cli("memory", "search", "m.db", "water").status == 1


def test_a_batch_of_lessons_goes_on_past_a_bad_one(cli, write):
    good = {"script": "a -> b", "edit": "remove 1"}
    cases = write("cases.jsonl", [good, {"script": "a -> b", "edit": "remove 9"}, good])
    run = cli("memory", "add", "m.db", "--batch", cases, "--json")
    assert (run.status, "line 2" in run.err) == (2, True)
    assert json.loads(run.out) == {"added": 1, "merged": 1, "replaced": 0, "failed": 1}


def test_workers_share_a_memory(cli, write):
    cli("memory", "add", "m.db", "tea.txt", "--edit", "remove 3")
    arguments = (
        "repair",
        "--batch",
        write("cases.jsonl", [{"script": TEA}] * 3),
        "--memory",
        "m.db",
    )
    alone = cli(*arguments).out
    assert [each["lesson"] for each in json_lines(alone)] == [1, 1, 1]
    assert cli(*arguments, "--jobs", 2).out == alone


@pytest.mark.parametrize(
    "arguments",
    [
        ("memory", "list", "m.db"),
        ("memory", "add", "m.db", "tea.txt", "--edit", "remove 9"),
        ("memory", "add", "m.db", "--batch", "absent.jsonl"),
        ("repair", "tea.txt", "--memory", "m.db"),
        ("repair", "tea.txt", "wrong", "--remember"),
        ("repair", "tea.txt", "wrong", "--base-url", "http://127.0.0.1/v1"),
        ("repair", "tea.txt"),
        ("refine", "tea.txt", "--critic", "absent:check"),
    ],
)
def test_a_bad_command_is_one_line_and_creates_nothing(cli, tmp_path, arguments):
    run = cli(*arguments)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert [path.name for path in tmp_path.iterdir()] == ["tea.txt"]


def test_export_never_overwrites_the_memory(cli):
    cli("memory", "add", "m.db", "tea.txt", "--edit", "remove 3")
    assert cli("memory", "export", "m.db", "-o", "m.db").status == 2
    assert len(gr.Memory("m.db")) == 1


def test_a_person_refines_and_apply_replays_the_trail(cli):
    run = cli("refine", "tea.txt", "--critic", "person", "--json", stdin="swap 1 and 2\ndrop 3\n\n")
    result = json.loads(run.out)
    assert (result["stopped"], result["repaired"]["steps"]) == (
        "no complaint",
        ["boil water", "pour water"],
    )
    assert (
        json.loads(cli("apply", "tea.txt", *result["trail"], "--to", "json").out)
        == result["repaired"]
    )


def test_a_users_checker_refines(cli, write):
    write("house_rules.py", "def check(script):\n    return 'drop 3' if len(script) > 2 else None")
    assert "sing" not in cli("refine", "tea.txt", "--critic", "house_rules:check").out
