"""Running DOT statements the way Graphviz does."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise, product

from graphrepair.errors import InvalidScriptError, LimitError, ParseError
from graphrepair.formats.dot.layout import NUMBER_PREFIX, DotLayout
from graphrepair.formats.dot.strings import drawn_text, is_record
from graphrepair.formats.dot.syntax import Chain, Graph, Node, Statement, Subgraph, parse_graphs
from graphrepair.script.outline import Outline
from graphrepair.script.parts import Attributes, Cluster, Edge, StepId, freeze

MOST_NESTING = 100
MOST_EDGES = 2_000_000


def read_dot(text: str) -> Outline:
    graph, *others = parse_graphs(text)
    if others:
        raise InvalidScriptError(f"this holds {len(others) + 1} graphs; a script is one digraph")
    if not graph.directed:
        raise InvalidScriptError(
            "the graph is undirected, so it gives no order; use digraph and ->"
        )
    return _Reader(graph, text).outline()


class _Scope:
    """The graph or a subgraph: its attributes, the defaults in force, and its nodes."""

    def __init__(self, name: str | None = None, parent: _Scope | None = None) -> None:
        self.name = name
        self.depth: int = parent.depth + 1 if parent else 0
        self.defaults: dict[str, ChainMap[str, str]] = {
            target: parent.defaults[target].new_child() if parent else ChainMap()
            for target in ("graph", "node", "edge")
        }
        self.inherited = dict(self.defaults["graph"])
        self.nodes: dict[str, None] = {}
        self.children: dict[object, _Scope] = {}

    def child(self, name: str | None) -> _Scope:
        if self.depth >= MOST_NESTING:
            raise LimitError(f"subgraphs are nested more than {MOST_NESTING} deep")
        key = object() if name is None else name
        if key not in self.children:
            self.children[key] = _Scope(name, self)
        return self.children[key]

    def all_nodes(self) -> dict[str, None]:
        nested = (node for child in self.children.values() for node in child.all_nodes())
        return self.nodes | dict.fromkeys(nested)

    def clusters(self, around: Mapping[str, str]) -> Iterator[Cluster]:
        """`around` is what this scope's subgraphs would inherit if its attributes came first."""
        for child in self.children.values():
            # An attribute set after a subgraph opened does not reach it, so undo it there.
            attrs = {
                name: child.inherited.get(name, "")
                for name, value in around.items()
                if child.inherited.get(name, "") != value
            }
            own = child.defaults["graph"].maps[0]
            attrs.update(own)
            inner = tuple(child.clusters({**around, **attrs}))
            if child.name is not None or own or inner:
                yield Cluster(child.name, tuple(child.nodes), freeze(attrs), inner)
            else:  # Braces that only group nodes for an edge or a default.
                self.nodes |= child.all_nodes()


class _Reader:
    def __init__(self, graph: Graph, text: str) -> None:
        self.graph, self.text = graph, text
        self.root = _Scope()
        self.nodes: dict[str, dict[str, str]] = {}
        self.edges: dict[Edge, list[dict[str, str]]] = {}
        self.edge_count = 0
        self._run(graph.statements, self.root)

    def _run(self, statements: list[Statement], scope: _Scope) -> None:
        for statement in statements:
            if isinstance(statement, Chain):
                self._chain(statement, scope)
            else:
                scope.defaults[statement.target].update(statement.attrs)

    def _chain(self, chain: Chain, scope: _Scope) -> None:
        for operator in chain.operators:
            if operator == "--":
                offset = operator.start_pos or 0
                raise ParseError("an undirected edge gives no order", self.text, offset, ["'->'"])
        ends = [self._endpoint(endpoint, scope) for endpoint in chain.endpoints]
        if isinstance(ends[0], list) and not chain.operators:
            for node in ends[0]:
                self.nodes[node.name].update(chain.attrs)
        for tails, heads in pairwise(map(_nodes_of, ends) if chain.operators else ()):
            self.edge_count += len(tails) * len(heads)
            if self.edge_count > MOST_EDGES:
                raise LimitError(f"this graph has more than {MOST_EDGES:,} edges")
            for tail, head in product(tails, heads):
                self._edge(tail, head, chain.attrs, scope)

    def _endpoint(self, endpoint: list[Node] | Subgraph, scope: _Scope) -> list[Node] | _Scope:
        if isinstance(endpoint, Subgraph):
            child = scope.child(endpoint.name)
            self._run(endpoint.statements, child)
            return child
        for node in endpoint:
            scope.nodes[node.name] = None
            if node.name not in self.nodes:
                self.nodes[node.name] = dict(scope.defaults["node"])
        return endpoint

    def _edge(self, tail: Node, head: Node, attrs: dict[str, str], scope: _Scope) -> None:
        ports = {"tailport": tail.port, "headport": head.port}
        own = {name: port for name, port in ports.items() if port} | attrs
        parallel = self.edges.setdefault((tail.name, head.name), [])
        if self.graph.strict or "key" in own:
            for known in parallel:
                if self.graph.strict or known.get("key") == own["key"]:
                    known.update(own)
                    return
        parallel.append({**scope.defaults["edge"], **own})

    def outline(self) -> Outline:
        name = self.graph.name or ""
        attrs = dict(self.root.defaults["graph"])
        attrs.pop("charset", None)  # The text is decoded by now, and is written as UTF-8.
        clusters = tuple(self.root.clusters({k: v for k, v in attrs.items() if k != "goal"}))
        goal = drawn_text(attrs.pop("goal", attrs.get("label", "")), graph=name)
        outline = Outline(goal or None, attrs=attrs, clusters=clusters)

        labels: dict[StepId, str] = {}
        for node, node_attrs in self.nodes.items():
            labels[node] = node_attrs.pop("label", r"\N")
            text = drawn_text(labels[node], node, name, is_record(node_attrs))
            outline.add_step(node, text, node_attrs)
        _take_number_prefixes(outline)
        for edge, parallel in self.edges.items():
            for edge_attrs in parallel:
                outline.add_edge(*edge, edge_attrs)

        every_edge = [edge_attrs for parallel in self.edges.values() for edge_attrs in parallel]
        outline.layout = DotLayout(
            name=self.graph.name,
            strict=self.graph.strict,
            numbered_labels=bool(outline.numbers),
            labels=labels,
            node_defaults=_set_on_all(self.root.defaults["node"], self.nodes.values()),
            edge_defaults=_set_on_all(self.root.defaults["edge"], every_edge),
            parallel_edges={edge: each for edge, each in self.edges.items() if len(each) > 1},
        )
        return outline


def _nodes_of(endpoint: list[Node] | _Scope) -> list[Node]:
    if isinstance(endpoint, list):
        return endpoint
    return [Node(name, None) for name in endpoint.all_nodes()]


def _take_number_prefixes(outline: Outline) -> None:
    prefixes = {node: NUMBER_PREFIX.match(text) for node, text in outline.texts.items()}
    if all(prefixes.values()):
        outline.numbers = {node: int(match[1]) for node, match in prefixes.items() if match}
        outline.texts = {node: m.string[m.end() :] for node, m in prefixes.items() if m}


def _set_on_all(defaults: Mapping[str, str], items: Collection[Attributes]) -> Attributes:
    """The defaults that can be written once at the top without reaching anything new."""
    return {
        name: value
        for name, value in defaults.items()
        if items and all(name in attrs for attrs in items)
    }
