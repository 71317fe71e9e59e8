import io
import json
import resource
import subprocess
import sys

import pytest

import graphrepair as gr
from graphrepair.batching.resuming import ResumableOutput
from graphrepair.limits import limits
from tests.batching.works import Counted, records

APPLY = [sys.executable, "-m", "graphrepair", "apply", "--batch"]


@pytest.fixture
def cases(write):
    return write("cases.jsonl", records(50))


@pytest.fixture
def out(write):
    return write("out.jsonl", "old")


@pytest.fixture
def stopped(run, cases, out):
    """A run that got through 30 records."""
    with pytest.raises(gr.ModelError):
        run(cases, Counted(stop_at=30), out)
    assert out.read_text() == "old"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_stopped_run_resumes_and_leaves_only_its_output(run, cases, out, stopped):
    out.chmod(0o640)
    status, _, told = run(cases, work := Counted(), out)
    assert (status, work.seen) == (2, list(range(30, 50)))
    assert "resuming after 30 records, of which 5 failed" in told
    assert out.read_text() == run(cases, Counted())[1]
    assert names(out.parent) == ["cases.jsonl", "out.jsonl"]
    assert out.stat().st_mode & 0o777 == 0o640


def test_failures_from_before_the_stop_set_the_status(run, write, out):
    cases = write("cases.jsonl", records(5))
    with pytest.raises(gr.ModelError):
        run(cases, Counted(stop_at=3), out)
    assert run(cases, Counted(), out)[0] == 2


@pytest.mark.parametrize("suffix", ["partial", "seals"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-1],
        lambda data: data[: len(data) // 2],
        lambda data: data + data[:9],
        lambda data: data[:100] + bytes(40) + data[140:],
        lambda data: b"",
    ],
)
def test_torn_files_lose_and_double_nothing(run, cases, out, stopped, suffix, damage):
    path = out.with_name(f".out.jsonl.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    run(cases, Counted(), out)
    assert out.read_text() == run(cases, Counted())[1]


@pytest.mark.parametrize("change", ["input", "setting", "limit"])
def test_a_change_starts_afresh(run, write, cases, out, stopped, change):
    if change == "input":
        write("cases.jsonl", records(51))
    with limits(**{"steps": 99} if change == "limit" else {}):
        told = run(cases, work := Counted(setting=int(change == "setting")), out)[2]
    assert work.seen[0] == 0
    assert "starting afresh" in told


def test_standard_input_resumes_as_far_as_it_is_the_same(run, out, monkeypatch):
    def pipe(given):
        text = "\n".join(map(json.dumps, given))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return "-"

    given = records(50)
    with pytest.raises(gr.ModelError):
        run(pipe(given), Counted(stop_at=30), out)
    given[20]["edit"] = "remove 1"
    run(pipe(given), work := Counted(), out)
    assert work.seen == list(range(20, 50))
    assert out.read_text() == run(pipe(given), Counted())[1]


def test_a_killed_command_resumes(cli, out):
    lines = [json.dumps(each) + "\n" for each in records(50)]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*APPLY, "-", "-o", out], **pipes) as process:
        process.stdin.write("".join(lines[:29]))
        process.stdin.flush()
        assert any("line 29" in line for line in process.stderr)
        process.kill()
    assert out.read_text() == "old"
    assert "after 29 records" in cli("apply", "--batch", "-", "-o", out, stdin="".join(lines)).err
    assert out.read_text() == cli("apply", "--batch", "-", stdin="".join(lines)).out


def test_running_out_of_room_gets_one_line_and_can_resume(cli, write, out):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    cases = write("cases.jsonl", [{"script": "a -> b", "edit": "remove 1"}] * 100)
    done = subprocess.run(
        [*APPLY, cases, "-o", out], preexec_fn=little_room, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (2, f"error: cannot write {out}: File too large\n")
    assert out.read_text() == "old"
    assert "resuming" in cli("apply", "--batch", cases, "-o", out).err
    assert out.read_text() == cli("apply", "--batch", cases).out


def test_two_runs_cannot_share_an_output(cli, cases, out):
    with ResumableOutput(out, "settings"):
        assert "another run is writing" in cli("apply", "--batch", cases, "-o", out).err


def test_a_run_that_wrote_nothing_leaves_nothing(cli, write, out):
    assert cli("apply", "--batch", write("cases", "just words"), "-o", out).status == 2
    assert (names(out.parent), out.read_text()) == (["cases", "out.jsonl"], "old")


def test_the_output_may_replace_the_input(cli, cases):
    expected = cli("apply", "--batch", cases).out
    cli("apply", "--batch", cases, "-o", cases)
    assert cases.read_text() == expected
