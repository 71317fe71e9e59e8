"""What a user would write without graphrepair, for engine.py. Node keys are step numbers."""

from itertools import product

import networkx as nx
import pydot

import graphrepair as gr

try:
    import pygraphviz
except ImportError:
    pygraphviz = None

IMPORTS = "import networkx, pydot, lark"


def edited(graph: nx.DiGraph, edit: gr.Edit | None) -> nx.DiGraph:
    graph = graph.copy()
    a, b, *_ = *map(str, edit.steps if edit else ()), None, None
    match edit:
        case gr.Insert(text, place):
            after = isinstance(place, gr.After)
            moved = list(graph.out_edges(a) if after else graph.in_edges(a))
            graph.add_node("new", label=text)
            graph.add_edge(*((a, "new") if after else ("new", a)))
            graph.add_edges_from(("new", y) if after else (x, "new") for x, y in moved)
        case gr.Remove():
            graph.add_edges_from(list(product(graph.pred[a], graph.succ[a])))
            graph.remove_node(a)
        case gr.Reorder():
            one, other = graph.nodes[a], graph.nodes[b]
            one["label"], other["label"] = other["label"], one["label"]
        case gr.Order():
            graph.add_edge(a, b)
        case gr.Unorder():
            graph.remove_edge(a, b)
            graph.add_edges_from([*product(graph.pred[a], [b]), *product([a], graph.succ[b])])
    return graph


def bare_result(graph: nx.DiGraph, edit: gr.Edit) -> nx.DiGraph:
    """The least work that gives the right edges: the reduction drops the labels."""
    return nx.transitive_reduction(edited(graph, edit))


def apply(graph: nx.DiGraph, edit: gr.Edit | None) -> nx.DiGraph:
    graph = edited(graph, edit)
    reduced = nx.transitive_reduction(graph)
    reduced.add_nodes_from(graph.nodes(data=True))
    return reduced


def labelled_closure(graph: nx.DiGraph, edit: gr.Edit | None) -> tuple[list, list]:
    graph = apply(graph, edit)
    label = dict(graph.nodes(data="label"))
    pairs = [(label[a], label[b]) for a, b in nx.transitive_closure_dag(graph).edges]
    return sorted(label.values()), sorted(pairs)


def equivalent(graph: nx.DiGraph, one: gr.Edit, other: gr.Edit) -> bool:
    return labelled_closure(graph, one) == labelled_closure(graph, other)


def round_trip(dot: str, edit: gr.Edit) -> str:
    graph = nx.DiGraph(nx.nx_pydot.from_pydot(pydot.graph_from_dot_data(dot)[0]))
    return nx.nx_pydot.to_pydot(apply(graph, edit)).to_string()


def read_in_c(dot: str) -> tuple[dict, list]:
    graph = pygraphviz.AGraph(string=dot)
    return {node: node.attr["label"] for node in graph.nodes()}, graph.edges()
