from itertools import permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair import strategies
from graphrepair.scoring import assignment
from tests.support import any_script, few_texts, pairs, scripts_with, shuffled

METRICS = ("valid", "step_f1", "edge_f1", "order_f1", "ged")
TRAIN = {
    "scenario": "ride a train",
    "events": {"0": "board", "1": "NONE", "2": "ride a train"},
    "flatten_output_for_script_generation": "step0: decided to ride a train; step1: board; "
    "step2: ride a train; step0 -> step1; step1 -> step2",
}


def judged(output, expected, **options):
    [details] = gr.score([{"repaired": output, "expected": expected}], **options).details
    return details


@pytest.mark.parametrize(
    ("output", "values"),
    [
        ("A. -> b -> c", (True, 1, 1, 1, 0)),
        ("a -> b -> c; a -> c", (True, 1, 1, 1, 0)),
        ("a -> c -> b", (True, 1, 0, 2 / 3, 2)),
        ("a -> c", (True, 0.8, 0, 0.5, 3)),
        ("x -> y -> z", (True, 0, 0, 0, 3)),
        ("a -> b -> c -> a", (False, 1, 0.8, 0, 1)),
        ("digraph { a -> ", (False, 0, 0, 0, 5)),
        ("I cannot help with that.", (False, 0, 0, 0, 5)),
        (None, (False, 0, 0, 0, 5)),
    ],
)
def test_values(output, values):
    details = judged(output, "a -> b -> c")
    assert tuple(details[name] for name in METRICS) == pytest.approx(values)


def test_raw_counts_redundant_edges():
    details = judged("a -> b -> c; a -> c", "a -> b -> c", raw=True)
    assert (details["edge_f1"], details["order_f1"], details["ged"]) == (0.8, 1, 1)


def test_label_blind_figures_ignore_texts_and_say_so():
    details = judged("x -> y -> z", "a -> b -> c", label_blind=True)
    assert (details["label_blind_ged"], details["label_blind_isomorphic"]) == (0, True)
    assert "label_blind_ged" not in judged("x -> y", "a -> b")


def test_steps_align_by_paraphrase_under_a_matcher():
    details = judged("a -> get pen", "a -> find pen", matcher=lambda a, b: a[-3:] == b[-3:])
    assert tuple(details[name] for name in METRICS) == (True, 1, 1, 1, 0)


@pytest.mark.parametrize(
    "prediction",
    [
        "step1 -> step0; step0 -> step2",
        ["1->0", "0->2"],
        "1. decided to ride a train\n2. board\n3. ride a train",
        TRAIN,
        {"script": "decided to ride a train -> board -> ride a train"},
    ],
)
def test_a_proscript_record_is_its_own_expected_script(prediction):
    report = gr.score([TRAIN], predictions=[prediction], scripts=True)
    assert set(report.metrics.values()) == {1}


def test_a_predicted_edit_is_applied_when_there_is_no_repaired_script():
    record = {"script": "b -> a", "prediction": "reorder 1 and 2", "expected": "a -> b"}
    report = gr.score([record])
    assert report.metrics["order_f1"] == 1
    assert report.baselines["no change"].metrics["order_f1"] == 0


@given(scripts_with(shuffled, any_script))
def test_an_equal_script_scores_perfectly(case):
    script, (twin, _) = case
    assert tuple(judged(twin, script)[name] for name in METRICS) == (True, 1, 1, 1, 0)


small = strategies.scripts(max_size=5, texts=few_texts)


@given(small, small)
def test_repeated_texts_align_optimally(one, other):
    fewer, more = sorted((one, other), key=len)
    ours, theirs = pairs(fewer), pairs(more)

    def shared(image):
        to = {a.id: b.id for a, b in zip(fewer, image, strict=True) if a.text == b.text}
        return sum((to.get(a), to.get(b)) in theirs for a, b in ours)

    best = max(map(shared, permutations(more.steps, len(fewer))))
    expected = 2 * best / (len(ours) + len(theirs)) if ours or theirs else 1
    assert judged(one, other)["order_f1"] == pytest.approx(expected)


@st.composite
def digraphs(draw):
    """Cycles included."""
    graph = nx.DiGraph()
    graph.add_nodes_from(
        (node, {"label": label})
        for node, label in enumerate(draw(st.lists(st.sampled_from("xyz"), min_size=2, max_size=5)))
    )
    graph.add_edges_from(draw(st.lists(st.sampled_from(list(permutations(graph, 2))), max_size=7)))
    return graph


@settings(max_examples=60)
@given(digraphs(), small.filter(len))
def test_the_distance_is_that_of_networkx(output, expected):
    distance = nx.graph_edit_distance(
        output, expected.to_networkx(), node_match=lambda a, b: a["label"] == b["label"]
    )
    details = judged(output, expected, raw=True)
    assert (details["ged"], details["ged_exact"]) == (distance, True)


def test_a_loop_is_one_more_edge():
    assert judged("a -> a; a -> b", "a -> b")["ged"] == 1


def test_past_the_budget_the_distance_gives_both_bounds_and_says_so(monkeypatch):
    record = {"repaired": " -> ".join("hcfadgbe"), "expected": " -> ".join("abcdefgh")}
    exact = gr.score([record]).distances["ged"]
    monkeypatch.setattr(assignment, "WORK_BUDGET", 0)
    report = gr.score([record])
    [details] = report.details
    assert details["ged_lower"] <= exact <= details["ged"]
    assert (details["ged_exact"], report.unproven) == (False, 1)
