import pytest

import graphrepair as gr
from tests.support import CHAIN


def system(hits, goals=None):
    return [
        {
            "id": index,
            "script": {
                "goal": f"goal {goals[index] if goals else index}",
                "steps": ["a", "b", "c"],
            },
            "edit": "remove 1",
            "prediction": "remove 1" if hit else "remove 2",
        }
        for index, hit in enumerate(hits)
    ]


def width(interval):
    return interval[1] - interval[0]


def test_an_interval_is_near_the_binomial_one_and_follows_the_seed():
    records = system([1, 0] * 50)
    assert gr.score(records).intervals["exact"] == pytest.approx((0.4, 0.6), abs=0.02)
    assert gr.score(records).intervals == gr.score(records[::-1]).intervals
    assert gr.score(records).intervals != gr.score(records, seed=1).intervals


def test_copies_of_one_goal_do_not_narrow_the_interval():
    alone = gr.score(system([1, 0] * 5)).intervals["exact"]
    copied = gr.score(system([1, 0] * 50, goals=list(range(10)) * 10)).intervals["exact"]
    assert width(copied) == pytest.approx(width(alone))


def test_one_goal_gives_no_interval():
    assert gr.score(system([1, 0], goals=[0, 0])).intervals == {}


def test_a_system_against_itself_gives_p_1():
    report = gr.score(system([1, 0, 1, 1, 0]))
    assert {(each.difference, each.p) for each in report.against(report).values()} == {(0, 1)}


def test_the_paired_test_is_near_the_exact_sign_test_and_joins_by_id():
    better, worse = gr.score(system([1] * 5 + [0] * 15)), gr.score(system([0] * 20)[::-1])
    result = better.against(worse)["exact"]
    assert result.difference == 0.25
    assert result.p == pytest.approx(2 / 2**5, abs=0.025)
    assert worse.against(better)["exact"].difference == -0.25


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: gr.score(system([1])), "2 records, but 1"),
        (lambda: gr.score(system([1, 1], goals=[0, 7])), "not the same case"),
        (lambda: gr.score(system([1, 1]), raw=True), "different settings"),
    ],
)
def test_only_like_is_tested_against_like(other, message):
    with pytest.raises(gr.UsageError, match=message):
        gr.score(system([1, 0])).against(other())


def test_the_best_constant_pools_equivalent_references():
    references = ["insert 'x' after 1", "insert 'y' before 2", "insert 'z' before 2"]
    references += ["remove 4", "remove 4", None]
    baselines = gr.score([{"script": CHAIN, "edit": edit} for edit in references]).baselines
    assert baselines["best constant"].metrics["place"] == 3 / 6
    assert baselines["no change"].metrics["place"] == 1 / 6
