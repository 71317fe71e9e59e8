import os
import pty
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import pytest

from graphrepair.cli.streams import printed_warnings, read_batch_or_text
from graphrepair.errors import GraphRepairWarning, LimitError
from graphrepair.limits import limits
from tests.batching.works import records
from tests.support import json_lines

APPLY = [sys.executable, "-m", "graphrepair", "apply", "--batch"]


def test_our_warnings_are_plain_lines_told_once_and_others_pass(capsys):
    with pytest.warns(UserWarning, match="theirs"), printed_warnings():
        for _ in range(2):
            warnings.warn("odd \x1b", GraphRepairWarning, stacklevel=1)
        warnings.warn("theirs", stacklevel=1)
    assert capsys.readouterr().err == "warning: odd \\u001b\n"


def test_a_terminal_shows_progress_and_errors_while_the_output_stays_clean(write):
    ours, terminal = pty.openpty()
    command, environment = [*APPLY, write("cases", records(9))], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        screen = b""
        with suppress(OSError):  # How Linux says that the other side has closed.
            while more := os.read(ours, 4096):
                screen += more
        os.close(ours)
        assert len(json_lines(run.stdout.read().decode())) == 9
    assert b"9/9" in screen
    assert screen.count(b"error: ") == 2


def test_a_closed_pipe_ends_the_workers_quietly(write):
    cases = write("cases", [{"script": "a -> b", "edit": "remove 1"}] * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*APPLY, cases, "--jobs", "2"], **pipes) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_a_run_outlives_the_reader_of_its_messages(write, tmp_path):
    command = [*APPLY, write("cases", records(50)), "-o", tmp_path / "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        run.stderr.close()
    assert (run.returncode, len(json_lines((tmp_path / "out").read_text()))) == (2, 50)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_gets_one_line(cli):
    run = cli("apply", "--batch", "-", "-o", "/dev/full", stdin='{"script": "a", "edit": null}')
    assert run == (2, "", "error: cannot write /dev/full: No space left on device\n")


def test_an_empty_batch_gets_a_warning(cli):
    assert cli("apply", "--batch", "-") == (0, "", "warning: standard input has no records\n")


def test_only_a_batch_may_be_larger_than_the_size_limit(write):
    with limits(file_bytes=100):
        assert read_batch_or_text(write("small", "a -> b")) == "a -> b"
        for count in (1, 50):
            assert len(list(read_batch_or_text(write("cases", records(count))))) == count
        with pytest.raises(LimitError, match="large: this file has more"):
            read_batch_or_text(write("large", "a -> b\n" * 50))
