import copy

import networkx as nx
import pytest
from hypothesis import given

import graphrepair as gr
from tests.support import any_script, numbered


@given(any_script)
def test_round_trip_keeps_ids_numbers_and_goal(script):
    back = gr.Script.from_networkx(script.to_networkx())
    assert (back.steps, back.goal, numbered(back)) == (script.steps, script.goal, numbered(script))


def test_apply_returns_a_new_graph_with_the_attributes_that_survive():
    graph = nx.DiGraph(name="chores")
    graph.add_node("w", title="wash", minutes=5)
    graph.add_edge("w", "dry", weight=2)
    graph.add_edge("dry", "fold", weight=3)
    original = copy.deepcopy(graph)
    edit = gr.Insert("iron", gr.Before("fold"), attrs={"minutes": 9})

    result = gr.apply(graph, edit, text="title")

    assert nx.utils.graphs_equal(graph, original)
    assert result.graph == {"name": "chores"}
    assert dict(result.nodes(data=True)) == {
        "w": {"title": "wash", "minutes": 5},
        "dry": {},
        "iron": {"title": "iron", "minutes": 9},
        "fold": {},
    }
    assert result.edges["w", "dry"] == {"weight": 2}


def test_whatever_takes_a_script_takes_a_graph():
    graph = nx.DiGraph([("a", "b")])
    assert gr.dumps(graph, "arrows") == "a -> b\n"
    assert str(gr.diff(graph, graph.reverse())) == "reorder step 1 and step 2"
    assert gr.equivalent("remove 1", "remove 'a'", on=graph)


def test_stale_numbers_are_ignored_once_the_graph_has_changed():
    graph = gr.loads("5. a\n7. b").to_networkx()
    graph.add_edge("s2", "c")
    assert [step.number for step in gr.Script.from_networkx(graph)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("graph", "error"),
    [
        (nx.path_graph(2), gr.InvalidScriptError),
        (nx.cycle_graph(3, nx.DiGraph), gr.InvalidScriptError),
        ("a -> b", gr.UsageError),
    ],
)
def test_what_is_no_dag_is_refused(graph, error):
    with pytest.raises(error):
        gr.apply(graph, "remove 1")
