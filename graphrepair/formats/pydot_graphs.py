"""pydot graphs in and out."""

from __future__ import annotations

from functools import partial
from typing import TypeVar

import pydot

from graphrepair.errors import LimitError, UsageError
from graphrepair.formats.dot.reader import read_dot
from graphrepair.formats.dot.strings import spell
from graphrepair.formats.dot.writer import DotView
from graphrepair.script.outline import Outline
from graphrepair.script.parts import Attributes, Cluster, fold_clusters
from graphrepair.script.script import Script


def read_pydot(graph: pydot.Graph) -> Outline:
    if not isinstance(graph, pydot.Graph):
        raise UsageError(f"expected a pydot graph, not {type(graph).__name__}")
    # pydot keeps statements, not their meaning, so defaults and labels are left to our reader.
    try:
        text = graph.to_string()
    except RecursionError:
        raise LimitError("these subgraphs are nested too deeply for pydot to write") from None
    return read_dot(text)


def to_pydot(script: Script) -> pydot.Dot:
    view = DotView(script)
    layout = view.layout
    graph = pydot.Dot(spell(layout.name or "G"), graph_type="digraph", strict=layout.strict)
    _set(graph, view.graph_attrs())
    for target, defaults in (("node", layout.node_defaults), ("edge", layout.edge_defaults)):
        if defaults:
            graph.add_node(_set(pydot.Node(target), defaults))
    for step in script.steps:
        graph.add_node(_set(pydot.Node(spell(view.names[step.id])), view.node_attrs(step)))
    for subgraph in fold_clusters(script.clusters, partial(_subgraph, view)):
        graph.add_subgraph(subgraph)
    for source, target, attrs in view.edges():
        graph.add_edge(_set(pydot.Edge(spell(source), spell(target)), attrs))
    return graph


def _subgraph(view: DotView, cluster: Cluster, inner: list[pydot.Subgraph]) -> pydot.Subgraph:
    subgraph = _set(pydot.Subgraph(spell(cluster.name) if cluster.name else ""), cluster.attrs)
    for step in cluster.steps:
        subgraph.add_node(pydot.Node(spell(view.names[step])))
    for each in inner:
        subgraph.add_subgraph(each)
    return subgraph


Element = TypeVar("Element", bound=pydot.Common)


def _set(element: Element, attrs: Attributes) -> Element:
    # Spelled in advance, as pydot's own parser leaves them: its quoting guesses from the value.
    element.get_attributes().update({spell(name): spell(value) for name, value in attrs.items()})
    return element
