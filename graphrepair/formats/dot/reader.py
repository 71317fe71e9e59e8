"""From a DOT graph to the script that it draws."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from graphrepair.errors import InvalidScriptError, warn
from graphrepair.formats.dot.layout import NUMBER_PREFIX, DotLayout
from graphrepair.formats.dot.parser import parse
from graphrepair.formats.dot.statements import Statements
from graphrepair.formats.dot.strings import drawn_text, is_record
from graphrepair.script.outline import Outline
from graphrepair.script.parts import Attributes, Edge, StepId


def read_dot(text: str) -> Outline:
    graph = Statements(text)
    parse(text, graph)
    if graph.graph_count > 1:
        raise InvalidScriptError(f"this holds {graph.graph_count} graphs; a script is one digraph")
    if doubt := graph.run_ons.doubt(graph.scopes.root):
        warn(doubt)
    return _outline(graph)


def _outline(graph: Statements) -> Outline:
    name, defaults = graph.name or "", graph.scopes.root.defaults
    attrs = defaults["graph"]
    attrs.pop("charset", None)  # The text is decoded by now, and is written as UTF-8.
    clusters = graph.scopes.clusters({key: attrs[key] for key in attrs if key != "goal"})
    goal = drawn_text(attrs.pop("goal", attrs.get("label", "")), graph=name)
    outline = Outline(goal or None, attrs=attrs, clusters=clusters)

    labels: dict[StepId, str] = {}
    for node, node_attrs in graph.nodes.items():
        label = labels[node] = node_attrs.pop("label", r"\N")
        text = drawn_text(label, node, name, is_record(node_attrs))
        if r"\G" in label:
            graph.copies.count(len(text))
        outline.add_step(node, text, node_attrs)
    _take_number_prefixes(outline)

    parallel_edges: dict[Edge, list[dict[str, str]]] = {
        edge: each for edge, each in graph.edges.items() if len(each) > 1
    }
    outline.edges = {edge: each[0] for edge, each in graph.edges.items()}
    for edge, each in parallel_edges.items():
        outline.edges[edge] = {key: value for one in each for key, value in one.items()}
    every_edge = [one for each in graph.edges.values() for one in each] if defaults["edge"] else []
    outline.layout = DotLayout(
        name=graph.name,
        strict=graph.strict,
        numbered_labels=bool(outline.numbers),
        labels=labels,
        node_defaults=_set_on_all(defaults["node"], graph.nodes.values()),
        edge_defaults=_set_on_all(defaults["edge"], every_edge),
        parallel_edges=parallel_edges,
    )
    return outline


def _take_number_prefixes(outline: Outline) -> None:
    if all(map(NUMBER_PREFIX.match, outline.texts.values())):
        for node, text in outline.texts.items():
            number, _, outline.texts[node] = text.partition(". ")
            outline.numbers[node] = int(number)


def _set_on_all(defaults: Mapping[str, str], items: Collection[Attributes]) -> Attributes:
    """The defaults that can be written once at the top without reaching anything new."""
    return {
        name: value
        for name, value in defaults.items()
        if items and all(name in attrs for attrs in items)
    }
