import networkx as nx
import pytest

import graphrepair as gr
from graphrepair.strategies import check_laws


def remove_and_bridge(graph, edit):
    result = nx.transitive_closure_dag(graph)
    result.remove_node(edit.arg)
    return result


def remove_and_forget(graph, edit):
    return graph.subgraph(set(graph) - {edit.arg}).copy()


def remove_in_place(graph, edit):
    result = remove_and_bridge(graph, edit)
    graph.remove_node(edit.arg)
    return result


def order_blindly(graph, edit):
    result = graph.copy()
    result.add_edge(*edit.arg)
    return result


def order_with_care(graph, edit):
    if nx.has_path(graph, *reversed(edit.arg)):
        raise KeyError("cycle")
    return order_blindly(graph, edit)


def test_correct_implementations_pass():
    assert check_laws(gr.apply, max_examples=20) is None
    assert check_laws(remove_and_bridge, kinds=["remove"]) is None
    assert check_laws(order_with_care, kinds=["order"], refuses=KeyError) is None
    assert check_laws(order_blindly, kinds=["order"], refuses=None) is None


def test_it_catches_a_dropped_order_and_shows_the_smallest_case():
    with pytest.raises(AssertionError, match="wrong steps or order") as caught:
        check_laws(remove_and_forget, kinds=["remove"])
    assert "needs: order step 1 before step 3" in str(caught.value)
    assert "Script({1: 'a', 2: 'b', 3: 'c'}, [(1, 2), (2, 3)])" in str(caught.value)


def test_it_catches_an_allowed_cycle():
    with pytest.raises(AssertionError, match="must be refused made a cycle"):
        check_laws(order_blindly, kinds=["order"])


@pytest.mark.parametrize(
    ("apply", "kind", "law"),
    [
        (remove_in_place, "remove", "input graph was changed"),
        (order_with_care, "order", "a refusal must raise"),
        (lambda graph, edit: None, "remove", "not a script"),
        (lambda graph, edit: 1 / 0, "remove", "a legal edit raised"),
    ],
)
def test_it_catches_other_faults(apply, kind, law):
    with pytest.raises(AssertionError, match=law):
        check_laws(apply, kinds=[kind])
