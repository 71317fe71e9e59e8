import itertools
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import graphrepair as gr
from graphrepair.batching import chunks
from graphrepair.batching.applying import apply_batch
from graphrepair.batching.mapping import ordered_map
from graphrepair.formats.records import ANSWER_FIELDS
from graphrepair.limits import limits, most
from tests.batching.works import records
from tests.support import json_lines


class Inline(Executor):
    """The least that an executor can be. It notes how many results each task gave."""

    def __init__(self):
        self.sizes = []

    def submit(self, task):
        future = Future()
        future.set_result(task())
        self.sizes.append(len(future.result().results))
        return future


@pytest.fixture(params=["loop", "inline", "threads"])
def executor(request):
    with ThreadPoolExecutor(3) as threads:
        yield {"loop": None, "inline": Inline(), "threads": threads}[request.param]


def test_apply_batch_yields_what_the_command_prints(cli, write, executor):
    given = [*records(300), 5]
    printed = json_lines(cli("apply", "--batch", write("cases.jsonl", given)).out)
    assert list(apply_batch(given, executor)) == printed


def test_old_answers_are_cleared():
    record = {"script": "a", "edit": None}
    [result] = apply_batch([record | dict.fromkeys(ANSWER_FIELDS, "old")])
    assert "old" not in result.values()


def test_endless_input_is_read_only_a_little_ahead(executor):
    numbers = itertools.count()
    results = itertools.islice(ordered_map(str, numbers, executor), 5)
    assert [result for _, result in results] == list("01234")
    assert next(numbers) < 10_000


@pytest.mark.parametrize("culprit", ["input", "function"])
def test_an_error_comes_after_every_result_before_it(executor, culprit):
    def checked(number):
        if number == 1000:
            raise KeyError(culprit)
        return number

    function, items = (int, map(checked, range(2000)))
    if culprit == "function":
        function, items = checked, range(2000)
    results = []
    with pytest.raises(KeyError, match=culprit):
        for _, result in ordered_map(function, items, executor):
            results.append(result)
    assert results == list(range(1000))


def test_chunks_grow_for_quick_items_and_shrink_for_slow_ones(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(chunks, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def spend(seconds):
        now[0] += seconds

    executor, costs = Inline(), [0] * 5000 + [3] * 600
    assert [item for item, _ in ordered_map(spend, costs, executor)] == costs
    assert max(executor.sizes) > 100
    assert executor.sizes.count(1) >= 599


def test_workers_have_the_callers_limits(executor):
    with limits(steps=7):
        assert list(ordered_map(most, ["steps"], executor)) == [("steps", 7)]


@pytest.mark.parametrize("arguments", [("cases.jsonl",), ([], 4)])
def test_bad_arguments_are_refused_at_the_call(arguments):
    with pytest.raises(gr.UsageError):
        apply_batch(*arguments)
