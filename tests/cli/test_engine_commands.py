import json
import subprocess
import sys

import pytest

import graphrepair as gr
from tests.support import FIXTURES, json_lines, needs_graphviz

ALLIGATOR = FIXTURES / "alligator.dot"
LIST = "1. a\n2. b\n3. c\n"


def test_show_prints_the_numbers_that_edits_use(cli):
    assert "4. get in car (after 2)\n" in cli("show", ALLIGATOR).out


def test_output_is_in_the_inputs_format_unless_told_otherwise(cli, tmp_path):
    assert cli("apply", "-", "remove 2", stdin="a -> b -> c") == (0, "a -> c\n", "")
    flat = "step0: a; step1: b; step0 -> step1"
    assert cli("apply", "-", "remove 0", stdin=flat).out == "step1: b\n"
    assert cli("convert", "-", "--to", "list", stdin="a -> b -> c").out == LIST
    assert cli("convert", "-", "-o", "out.dot", stdin=LIST) == (0, "", "")
    assert (tmp_path / "out.dot").read_text().startswith("digraph")


def test_each_edit_argument_reads_the_numbers_of_the_result_before(cli):
    assert cli("apply", "-", "remove 1", "remove 1", stdin=LIST).out == "1. c\n"
    assert cli("apply", "-", "remove 1; remove 2", stdin=LIST).out == "1. c\n"


def test_apply_takes_and_gives_json(cli):
    run = cli("apply", "-", '{"kind": "remove", "step": "b"}', "--json", stdin=LIST)
    repaired = {"steps": ["a", "c"], "edges": [[1, 2]]}
    assert json.loads(run.out) == {"edits": ["remove step 2"], "repaired": repaired}


def test_an_edit_that_changes_nothing_warns(cli):
    run = cli("apply", "-", "order 1 before 3", stdin=LIST)
    assert (run.status, run.out) == (0, LIST)
    assert "changes nothing" in run.err


def test_a_refused_edit_leaves_the_file_as_it_was(cli, write):
    path = write("plan.txt", LIST)
    run = cli("apply", path, "remove 1", "remove 9", "-o", path)
    assert (run.status, run.out, path.read_text()) == (2, "", LIST)
    assert "plan.txt: cannot remove step 9" in run.err


def test_diff_prints_a_patch_that_apply_takes(cli, write):
    other = write("other.txt", "1. c\n2. x\n3. a\n")
    patch = cli("diff", "-", other, stdin=LIST).out
    assert cli("apply", "-", patch, stdin=LIST).out == other.read_text()
    assert json.loads(cli("diff", other, other, "--json").out) == {"patch": "", "edits": []}


@pytest.mark.parametrize(
    ("other", "status"), [("insert 'x' before 2", 0), ("insert 'x' at end", 1), ("remove 9", 2)]
)
def test_equiv_answers_by_its_status(cli, other, status):
    assert cli("equiv", "-", "insert 'x' after 1", other, stdin=LIST).status == status


def test_equiv_json(cli):
    verdict = json.loads(cli("equiv", "-", "remove 1", "remove 'a'", "--json", stdin=LIST).out)
    assert verdict == {"equivalent": True, "level": "exact", "reason": "both are: remove step 1"}


def test_check_lists_every_fault(cli):
    run = cli("check", "-", stdin="digraph { a -> b -> a; c -> d -> c }")
    assert (run.status, run.out.count("cycle")) == (1, 2)
    assert cli("check", ALLIGATOR).status == 0
    assert cli("check", "-", stdin="digraph {").status == 2


def test_check_reports_interscript_records_whose_edit_misses_the_output(cli, write):
    def record(name, edit):
        metadata = {"id": name, "edit": edit}
        return {"input_script": "a -> b; b -> c", "output_script": "a -> c", "metadata": metadata}

    edits = {"good": "Remove node 'b'", "other": "Remove node 'a'", "absent": "Remove node 'z'"}
    run = cli("check", write("cases.jsonl", [record(*each) for each in edits.items()]), "--json")
    assert [fault["id"] for fault in json.loads(run.out)["faults"]] == ["other", "absent"]


def test_a_batch_goes_on_past_failed_records_and_clears_old_results(cli):
    lines = [
        '{"id": 1, "script": "a -> b", "edit": "remove 1", "note": "kept", "error": "old"}',
        '{"id": 2, "script": "a -> b -> a", "edit": "remove 1", "repaired": "old"}',
        '{"id": 3, "script": ',
        '{"id": 4, "script": "a -> b", "edit": null}',
    ]
    run = cli("apply", "--batch", "-", stdin="\n".join(lines))
    first, cyclic, broken, unchanged = json_lines(run.out)
    assert run.status == 2
    assert (first["note"], first["repaired"]["steps"], "error" in first) == ("kept", ["b"], False)
    assert "cycle" in cyclic["error"]
    assert "repaired" not in cyclic
    assert broken["unread"] == lines[2].strip()
    assert unchanged["repaired"]["steps"] == ["a", "b"]
    assert "standard input, line 2" in run.err


@needs_graphviz
def test_draw_takes_its_format_from_the_output_name(cli, tmp_path):
    assert cli("draw", ALLIGATOR, "order 4 before 3", "-o", "fix.png").status == 0
    assert (tmp_path / "fix.png").read_bytes().startswith(b"\x89PNG")
    assert "#1a7f37" in cli("draw", "-", "--against", ALLIGATOR, stdin="x -> y; z").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "absent.dot"], "cannot read absent.dot"),
        (["apply", ALLIGATOR], "at least one EDIT"),
        (["apply", ALLIGATOR, "remove step"], "edit 1: line 1, column 8"),
        (["apply", ALLIGATOR, "--batch", "x"], "takes no SCRIPT"),
        (["convert", ALLIGATOR, "--to", "yaml"], "unknown format"),
        (["convert", ALLIGATOR, "-o", "no/such/folder.dot"], "cannot write"),
        (["draw", ALLIGATOR, "-o", "x.gif"], "svg or png"),
        (["repair", ALLIGATOR, " "], "feedback"),
        (["repair", ALLIGATOR, "wrong", "--model", "./absent"], "no such folder"),
        (["repair", ALLIGATOR, "wrong", "--allow", "delete"], "unknown edit kind"),
        (["score", "-"], "no records"),
    ],
)
def test_bad_input_gets_status_2_and_a_cause(cli, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_escape_codes_never_reach_the_terminal(cli):
    script = gr.dumps(gr.Script(["\x1b[31mred"]), "json")
    for arguments in (["show", "-"], ["convert", "-", "--to", "dot"], ["apply", "-", "remove 2"]):
        run = cli(*arguments, stdin=script)
        assert "red" in run.out + run.err
        assert "\x1b" not in run.out + run.err


def test_a_closed_pipe_ends_the_run_quietly(write):
    cases = write("cases.jsonl", [{"script": "a -> b", "edit": "remove 1"}] * 5000)
    command = [sys.executable, "-m", "graphrepair", "apply", "--batch", cases]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
