import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from graphrepair.script import isomorphism
from tests.support import same_by_networkx

same_text = strategies.scripts(min_size=5, max_size=5, texts=st.just("x"))


@given(same_text, same_text)
def test_agrees_with_networkx(one, other):
    assert (one == other) == same_by_networkx(one, other)


def crowns(*sizes):
    """Zigzag rings, in which every step looks alike until one is pinned."""
    edges, base = [], 1
    for size in sizes:
        for index in range(size):
            edges += [(base + index, base + size + (index + turn) % size) for turn in (0, 1)]
        base += 2 * size
    return gr.Script(["x"] * (base - 1), edges)


def test_tells_apart_what_colour_refinement_cannot():
    assert crowns(6) != crowns(3, 3)
    assert crowns(3, 4, 5) == crowns(5, 3, 4)


def test_a_hard_comparison_ends_in_the_limit_error(monkeypatch):
    monkeypatch.setattr(isomorphism, "WORK_BUDGET", 20_000)
    with pytest.raises(gr.LimitError, match="work budget"):
        _ = crowns(*[3] * 8) == crowns(*[3] * 6, 6)


def test_distinct_texts_need_no_budget(monkeypatch):
    monkeypatch.setattr(isomorphism, "WORK_BUDGET", 0)
    assert gr.Script(["a", "b", "c"], [(1, 3)]) == gr.Script(["b", "a", "c"], [(2, 3)])
