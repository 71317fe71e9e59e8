import json
import os
import subprocess
import sys

import pytest

from tests.support import FIXTURES, json_lines

GOLD, FIRST, SECOND = (FIXTURES / "scoring" / name for name in ("gold.jsonl", "a.txt", "b.txt"))


def test_json_has_n_a_signature_and_shares(cli):
    summary = json.loads(cli("score", GOLD, "--predictions", FIRST, "--json").out)
    assert (summary["n"], summary["signature"][:12]) == (6, "graphrepair:")
    assert [summary["metrics"][name] * 6 for name in ("exact", "structural", "place")] == [2, 4, 5]
    assert all(0 <= value <= 1 for value in summary["metrics"].values())


def test_details_are_one_line_a_record(cli):
    lines = json_lines(cli("score", GOLD, "--predictions", FIRST, "--json", "--details").out)
    assert [line["place"] for line in lines] == [True] * 5 + [False]


@pytest.mark.parametrize(
    ("style", "row"),
    [("text", "place "), ("markdown", "| place | 0.833 ["), ("latex", "place & 0.833 [")],
)
def test_systems_stand_side_by_side(cli, style, row):
    run = cli("score", GOLD, "--predictions", FIRST, "--against", SECOND, "--to", style)
    for part in (row, "Paired test: a less b", "best constant", "no change", "signature"):
        assert part in run.out


@pytest.mark.parametrize(
    ("style", "escaped"),
    [("text", "[red]a|b_&"), ("markdown", r"[red]a\|b\_\&"), ("latex", r"[red]a\textbar{}b\_\&")],
)
def test_a_systems_name_stays_text(cli, write, style, escaped):
    named = write("[red]a|b_&.txt", FIRST.read_text())
    assert escaped in cli("score", GOLD, "--predictions", named, "--to", style).out


def test_a_system_against_itself(cli, write):
    cases = write("a.jsonl", [{"script": "a -> b", "edit": "remove 1", "prediction": "remove 1"}])
    summary = json.loads(cli("score", cases, "--against", cases, "--json").out)
    assert {each["p"] for each in summary["against"]["metrics"].values()} == {1}


def test_unusable_gold_is_told_and_sets_the_status(cli, write):
    good = {"script": "a -> b", "edit": "remove 1", "prediction": "remove 1"}
    run = cli("score", write("cases.jsonl", [good, good | {"edit": "remove 9"}]), "--json")
    assert (run.status, json.loads(run.out)["metrics"]["exact"]) == (2, 0.5)
    assert "line 2: bad reference" in run.err


def test_the_output_of_apply_is_scored_as_scripts(cli):
    record = {"script": "b -> a", "edit": "reorder 1 and 2", "expected": "a -> b"}
    applied = cli("apply", "--batch", "-", stdin=json.dumps(record)).out
    metrics = json.loads(cli("score", "-", "--json", stdin=applied).out)["metrics"]
    assert metrics == {"valid": 1, "step_f1": 1, "edge_f1": 1, "order_f1": 1}


def test_output_is_the_same_under_any_hash_seed(tmp_path):
    def run(seed):
        page = tmp_path / f"{seed}.html"
        command = ["score", GOLD, "--predictions", FIRST, "--against", SECOND, "--report", page]
        done = subprocess.run(
            [sys.executable, "-m", "graphrepair", *command, "--json"],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        return done.stdout, page.read_bytes()

    assert run("1") == run("2")
