"""Real processes, and a real Dask cluster on loopback."""

import json
import os
import subprocess
import sys

import psutil
import pytest
from distributed import Client, LocalCluster

import graphrepair as gr
from graphrepair.batching.applying import ApplyEdit, apply_batch
from tests.batching.works import Counted, Dying, doubtful, records, with_model
from tests.support import json_lines


@pytest.fixture(scope="module")
def cluster(importable_tests):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


@pytest.fixture(params=["jobs", "scheduler"])
def shared(request):
    if request.param == "jobs":
        return {"jobs": 2}
    return {"scheduler": request.getfixturevalue("cluster").scheduler_address}


@pytest.fixture
def cases(write):
    return write("cases.jsonl", "".join(json.dumps(each) + "\n" for each in records(400)) + "{no\n")


def test_a_workers_death_changes_nothing(run, cases, shared, tmp_path):
    marker = tmp_path / "died"
    assert run(cases, Dying(200, marker), **shared) == run(cases, ApplyEdit())
    assert marker.exists()


def test_a_model_loads_once_a_worker_and_workers_share_the_cores(run, cases, shared, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4096")
    lines = json_lines(run(cases, with_model, **shared)[1])
    assert len({line["model"] for line in lines}) == len({line["process"] for line in lines}) <= 2
    assert max(int(line["threads"]) for line in lines) <= max(os.cpu_count() // 2, 1)


def test_warnings_come_back_with_their_records(run, write, shared):
    cases = write("cases.jsonl", records(3))
    alone = run(cases, doubtful)
    assert run(cases, doubtful, **shared) == alone
    assert alone[2].splitlines()[2] == f"warning: {cases}, line 3: this looks odd"


def test_a_failed_model_stops_the_run_and_one_process_can_resume_it(run, cases, shared, tmp_path):
    with pytest.raises(gr.ModelError, match="is gone"):
        run(cases, Counted(stop_at=300), tmp_path / "out", **shared)
    run(cases, work := Counted(stop_at=-1), tmp_path / "out")
    assert work.seen[0] == 300


def test_the_commands_give_the_output_of_one_process(cli, cases, shared):
    [(name, value)] = shared.items()
    assert cli("apply", "--batch", cases, f"--{name}", value) == cli("apply", "--batch", cases)
    scoring = "score", cases, "--json", "--resamples", 20
    assert cli(*scoring, f"--{name}", value) == cli(*scoring)


def test_the_python_calls_take_a_dask_executor(cluster):
    given = [each | {"script": gr.loads(each["script"])} for each in records(300)]
    with Client(cluster, set_as_default=False) as client:
        assert list(apply_batch(given, client.get_executor())) == list(apply_batch(given))
        report = gr.score(given, executor=client.get_executor(), resamples=20)
    assert report.to_json() == gr.score(given, resamples=20).to_json()


def test_a_record_that_always_kills_its_worker_ends_the_run(run, cases):
    with pytest.raises(gr.GraphRepairError, match="the workers failed"):
        run(cases, Dying(5), jobs=2)


def test_workers_end_with_a_killed_parent(write):
    cases = write("cases.jsonl", records(5000))
    command = [sys.executable, "-m", "graphrepair", "apply", "--batch", cases, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
        parent.stdout.read()  # Ends when the last process that shares the pipe has.
    assert len(children) >= 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--batch", "-", "--jobs", "2", "--scheduler", "x"], "not both"),
        (["--batch", "-", "--scheduler", "nonsense://"], "cannot reach a Dask scheduler"),
        (["-", "remove 1", "--jobs", "2"], "--batch FILE"),
    ],
)
def test_misuse_gets_one_line(cli, arguments, message):
    status, _, error = cli("apply", *arguments)
    assert (status, error.count("\n")) == (2, 1)
    assert message in error


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'.[dask]'" in cli("apply", "--batch", "-", "--scheduler", "x").err
