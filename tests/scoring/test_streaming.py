"""Scores do not depend on where the records wait, or on who judges them."""

import errno
import gc
import pickle
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import graphrepair as gr
from graphrepair.batching import scratch
from graphrepair.formats.records import Record
from graphrepair.scoring import statistics
from graphrepair.scoring.marks import Mark

PREDICTIONS = ["insert 'x' after 1", "insert 'x' before 2", "insert 'y' after 1", None, "junk"]


def records(count):
    for n in range(count):
        yield {
            "id": n,
            "script": f"a{n % 7} -> b",
            "feedback": f"text {n % 4}",
            "edit": "insert 'x' after 1" if n % 11 else "remove 9",
            "prediction": PREDICTIONS[n % 5],
            **({"expected": f"a{n % 7} -> x -> b"} if n > 35 else {}),
        }


def figures(report):
    return report.to_json(), report.details


@pytest.fixture(scope="module")
def in_memory():
    return gr.score(list(records(40)), resamples=20)


@pytest.fixture
def small_blocks(in_memory, monkeypatch):
    monkeypatch.setattr(scratch, "BLOCK", 3)


def test_records_on_disk_give_the_same_report(in_memory, small_blocks):
    report = gr.score(records(40), resamples=20)
    assert figures(report) == figures(in_memory)
    assert figures(pickle.loads(pickle.dumps(report))) == figures(in_memory)


def test_predictions_in_another_order_are_joined(in_memory, small_blocks):
    report = gr.score(records(40), predictions=list(records(40))[::-1], resamples=20)
    assert figures(report) == figures(in_memory)


def test_a_report_outlives_its_executor(in_memory, small_blocks):
    with ThreadPoolExecutor(2) as executor:
        report = gr.score(records(40), executor=executor, resamples=20)
    assert figures(report) == figures(in_memory)


def test_a_field_that_does_not_pickle_does_no_harm(in_memory, small_blocks):
    given = (record | {"hook": lambda: None} for record in records(40))
    assert gr.score(given).metrics == in_memory.metrics


def test_a_report_holds_no_more_for_more_records(small_blocks):
    def held(count):
        report = gr.score(records(count))
        gc.collect()
        assert report.n == count
        return sum(type(each) in (Record, Mark) for each in gc.get_objects())

    assert held(120) == held(30)


def test_many_goals_are_pooled_without_changing_the_interval(monkeypatch):
    given = [
        {"script": f"a{n // 2}", "edit": None, "prediction": "remove 1" if n % 4 < 2 else None}
        for n in range(400)
    ]
    apart = gr.score(given).intervals["exact"]
    monkeypatch.setattr(statistics, "_MOST_UNITS", 100)
    pooled = gr.score(given).intervals["exact"]
    assert pooled != apart
    assert pooled == pytest.approx(apart, abs=0.015)


def test_no_room_for_temporary_files_is_a_storage_error(small_blocks, monkeypatch):
    def disk_full():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", disk_full)
    with pytest.raises(gr.StorageError, match=r"TMPDIR.*No space left"):
        gr.score(records(40))


def test_the_matcher_goes_to_a_worker_without_its_model():
    matcher = gr.ParaphraseMatcher(threshold=0.9)
    matcher._model = lambda: "does not pickle"
    assert pickle.loads(pickle.dumps(matcher)).name == matcher.name
