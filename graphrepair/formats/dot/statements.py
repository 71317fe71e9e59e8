"""Running DOT statements the way Graphviz does, as `parse` meets the rules of the grammar."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import product
from typing import TypeAlias

from graphrepair.errors import InvalidScriptError, ParseError
from graphrepair.formats.dot.run_ons import RunOns
from graphrepair.formats.dot.scopes import Attrs, Copies, Scope, Scopes
from graphrepair.formats.dot.strings import Html, unquote
from graphrepair.limits import enforce, most, past_limit
from graphrepair.script.text import composed

Node: TypeAlias = str | tuple[str, str]  # A name, or a name and a port.
Endpoint: TypeAlias = Node | list[Node] | Scope


class Statements:
    def __init__(self, text: str) -> None:
        self.text = text
        self.graph_count = 0
        self.name: str | None = None
        self.strict = False
        self.nodes: dict[str, Attrs] = {}
        self.edges: dict[
            tuple[str, str], list[Attrs]
        ] = {}  # The dicts are shared: never change one.
        self.copies = Copies()
        self.scopes = Scopes(self.copies)
        self.run_ons = RunOns(text)
        self._spellings: dict[str, str] = {}
        self._keyed: dict[tuple[str, str, str], int] = {}
        self._most_nodes = most("steps")
        self._edge_room = most("edges")
        self._open_angles = 0

    def kind(self, *keywords: str) -> None:
        self.graph_count += 1
        self.strict = len(keywords) == 2
        if keywords[-1].lower() == "graph":
            raise InvalidScriptError(
                "the graph is undirected, so it gives no order; use digraph and ->"
            )

    def header(self, _: None, name: str | None = None) -> None:
        self.name = name

    def opening(self, name: str | None = None) -> None:
        self.scopes.open(name)

    def subgraph(self, *_: object) -> Scope:
        return self.scopes.close()

    def graph_attribute(self, attribute: tuple[str, str]) -> None:
        name, value = attribute
        self.scopes.current.set_defaults("graph", {name: value})
        if name not in ("label", "goal"):
            self.run_ons.excuse(value)

    def defaults(self, target: str, attrs: Attrs) -> None:
        self.scopes.current.set_defaults(target.lower(), attrs)

    def macro(self, target: str, _: str, attrs: Attrs) -> None:
        self.defaults(target, attrs)

    def node(self, written: str, *port: str) -> Node:
        name, scope = self._spellings.get(written), self.scopes.current
        if name is None:
            name = self._meet(str(written), scope)
        scope.nodes[name] = scope.recent_nodes[name] = None
        return (name, ":".join(port)) if port else name

    def _meet(self, written: str, scope: Scope) -> str:
        """Names that differ only in how their accents are encoded are one node."""
        name = self._spellings[written] = self._spellings.setdefault(composed(written), written)
        if name not in self.nodes:
            if len(self.nodes) >= self._most_nodes:
                raise past_limit("steps", "this graph has")
            self.nodes[name] = self.copies.of(scope.defaults["node"])
        return name

    def node_list(self, first: Node, others: list[Node]) -> list[Node]:
        return [first, *others]

    def node_statement(self, endpoint: Endpoint, attrs: Attrs | None = None) -> None:
        if attrs and not isinstance(endpoint, Scope):
            if isinstance(endpoint, list):
                self.copies.of(attrs, len(endpoint))
            for node in _nodes_of(endpoint):
                self.nodes[node if isinstance(node, str) else node[0]].update(attrs)

    def _LINK(self, operator: str, offset: int) -> None:
        if operator == "--":
            raise ParseError("an undirected edge gives no order", self.text, offset, ["'->'"])
        self.scopes.current.has_edges = True
        self._count_edges(1)

    def _count_edges(self, count: int) -> None:
        self._edge_room -= count
        if self._edge_room < 0:
            raise past_limit("edges", "this graph has")

    def edge_statement(
        self, first: Endpoint, others: list[Endpoint], own: Attrs | None = None
    ) -> None:
        own = own or {}
        attrs = self.scopes.current.defaults["edge"] | own
        for second in others:
            tails, heads = _nodes_of(first), _nodes_of(second)
            count = len(tails) * len(heads)
            if count > 1:
                self._count_edges(count - 1)  # Its arrow was counted as one.
            if attrs:
                self.copies.of(attrs, count)
            for tail, head in product(tails, heads) if count else ():
                self._edge(tail, head, own, attrs)
            first = second

    def _edge(self, tail: Node, head: Node, own: Attrs, attrs: Attrs) -> None:
        """`attrs` are the statement's `own` on top of the defaults, which reach only new edges."""
        if not (isinstance(tail, str) and isinstance(head, str)):
            (tail, tail_port), (head, head_port) = _with_port(tail), _with_port(head)
            ports = {"tailport": tail_port, "headport": head_port}
            own = {name: port for name, port in ports.items() if port} | own
            attrs = self.copies.of(self.scopes.current.defaults["edge"] | own)
        parallel = self.edges.setdefault((tail, head), [])
        index = 0 if self.strict else len(parallel)
        if "key" in own and not self.strict:
            index = self._keyed.setdefault((tail, head, own["key"]), index)
        if index == len(parallel):
            parallel.append(attrs)
        else:
            parallel[index] = self.copies.of(parallel[index]) | own

    def attribute(self, name: str, value: str) -> tuple[str, str]:
        return str(name), value

    def attribute_list(self, attributes: Sequence[tuple[str, str]] = ()) -> Attrs:
        return dict(attributes)

    def merged(self, attrs: Attrs, more: Attrs) -> Attrs:
        attrs.update(more)
        return attrs

    def RUN_ON(self, word: str, offset: int) -> str:
        self.run_ons.note(word, offset, self.scopes.current, self.nodes)
        return word

    def QUOTED(self, token: str, _: int) -> str:
        return unquote(token)

    CURLY_QUOTED = QUOTED

    def joined(self, first: str, others: list[str]) -> str:
        return first + "".join(others)

    def OPEN_ANGLE(self, _: str, offset: int) -> int:
        self._open_angles += 1
        if self._open_angles > 2:  # Deeper than a tag in a label.
            enforce("nesting", self._open_angles, "this HTML string has")
        return offset

    def CLOSE_ANGLE(self, _: str, offset: int) -> int:
        self._open_angles -= 1
        return offset

    def html(self, start: int, *rest: int) -> str:
        return Html(self.text[start + 1 : rest[-1]])


def _nodes_of(endpoint: Endpoint) -> Collection[Node]:
    if isinstance(endpoint, (str, tuple)):
        return (endpoint,)
    return endpoint if isinstance(endpoint, list) else endpoint.all_nodes


def _with_port(node: Node) -> tuple[str, str]:
    return (node, "") if isinstance(node, str) else node
