"""networkx graphs in and out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias, Union

from graphrepair.errors import InvalidScriptError, UsageError
from graphrepair.script.numbering import implied_numbers
from graphrepair.script.outline import Outline
from graphrepair.script.parts import Cluster, restricted
from graphrepair.script.script import Script

if TYPE_CHECKING:
    import networkx as nx

ScriptLike: TypeAlias = Union[Script, "nx.DiGraph[Any]"]

# Graph attributes for what a DiGraph has no other place for. Set only when they are needed.
_NUMBERS = "step_numbers"
_CLUSTERS = "step_clusters"


def as_script(script: ScriptLike, text: str = "label") -> Script:
    return script if isinstance(script, Script) else Script.from_networkx(script, text=text)


def read_networkx(graph: nx.DiGraph[Any], text: str) -> Outline:
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise UsageError(
            f"expected a Script or a networkx DiGraph, not {type(graph).__name__}; "
            "gr.load() reads a file and gr.loads() reads text"
        )
    if not graph.is_directed():
        raise InvalidScriptError("the graph is undirected, so it gives no order; use a DiGraph")
    attrs = dict(graph.graph)
    goal = attrs.pop("goal", None)
    numbers = attrs.pop(_NUMBERS, {})
    clusters: tuple[Cluster, ...] = attrs.pop(_CLUSTERS, ())
    outline = Outline(None if goal is None else str(goal), attrs=attrs)
    for key, data in graph.nodes(data=True):
        label = data.get(text)
        others = {name: value for name, value in data.items() if name != text}
        outline.add_step(key, str(key if label is None else label), others)
    for source, target, data in graph.edges(data=True):
        outline.add_edge(source, target, data)
    outline.clusters = restricted(clusters, outline.texts)
    if numbers.keys() == outline.texts.keys():  # Otherwise the graph has changed since.
        outline.numbers = dict(numbers)
    return outline


def to_networkx(script: Script, text: str) -> nx.DiGraph[Any]:
    import networkx as nx

    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.graph.update(script.attrs)
    if script.goal is not None:
        graph.graph["goal"] = script.goal
    numbers = {step.id: step.number for step in script.steps}
    if numbers != implied_numbers(list(numbers), script.edges):
        graph.graph[_NUMBERS] = numbers
    if script.clusters:
        graph.graph[_CLUSTERS] = script.clusters
    graph.add_nodes_from((step.id, {**step.attrs, text: step.text}) for step in script.steps)
    graph.add_edges_from((*edge, dict(attrs)) for edge, attrs in script.edges.items())
    return graph


def like_input(result: Script, graph: nx.DiGraph[Any], text: str) -> nx.DiGraph[Any]:
    """`result` as a DiGraph whose unchanged nodes have exactly the attributes of `graph`'s."""
    output = to_networkx(result, text)
    for key, data in output.nodes(data=True):
        if key in graph:
            label = graph.nodes[key].get(text)
            if data[text] == str(key if label is None else label):
                data.clear()
                data.update(graph.nodes[key])
    return output
