"""A DOT graph and its subgraphs: the defaults in force in each, and the nodes in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from graphrepair.limits import enforce, most, past_limit
from graphrepair.script.parts import Cluster, freeze
from graphrepair.script.trees import fold_trees

Attrs = dict[str, str]


class Copies:
    """Counts what a file says once and means many times, such as defaults, as if written out."""

    def __init__(self) -> None:
        self.room = most("file_bytes")

    def count(self, characters: int) -> None:
        self.room -= characters
        if self.room < 0:
            raise past_limit(
                "file_bytes", "with its defaults and groups written out, this graph has"
            )

    def of(self, attrs: Mapping[str, str], times: int = 1) -> Attrs:
        if attrs:
            self.count(
                times * (sum(map(len, attrs)) + sum(map(len, attrs.values())) + 2 * len(attrs))
            )
        return dict(attrs)


class Scope:
    def __init__(self, name: str | None, inherited: Attrs) -> None:
        self.name = name
        self.inherited = inherited  # The graph attributes around it when it first opened.
        self.own: dict[str, Attrs] = {"graph": {}, "node": {}, "edge": {}}
        self.defaults: dict[str, Attrs] = {"graph": {}, "node": {}, "edge": {}}
        self.nodes: dict[str, None] = {}
        self.all_nodes: dict[str, None] = {}  # With those of its subgraphs, as of its last "}".
        self.recent_nodes: dict[str, None] = {}  # The same, since its last "{".
        self.children: dict[object, Scope] = {}
        self.has_edges = False

    def set_defaults(self, target: str, attrs: Attrs) -> None:
        self.own[target].update(attrs)
        self.defaults[target].update(attrs)


class Scopes:
    """The scopes that are open, outermost first."""

    def __init__(self, copies: Copies) -> None:
        self.copies = copies
        self.root = self.current = Scope(None, {})
        self.around: list[Scope] = []
        self.cluster_count = 0

    def open(self, name: str | None) -> None:
        parent = self.current
        self.around.append(parent)
        enforce("nesting", len(self.around), "these nested subgraphs have")
        scope = parent.children.get(name) or Scope(name, dict(parent.defaults["graph"]))
        for target, own in scope.own.items():
            scope.defaults[target] = self.copies.of(parent.defaults[target] | own)
        self.current = scope

    def close(self) -> Scope:
        scope, parent = self.current, self.around.pop()
        recent, scope.recent_nodes = scope.recent_nodes, {}
        self.copies.count(2 * len(recent))
        scope.all_nodes |= recent
        parent.recent_nodes |= recent
        if scope.name is None and not scope.own["graph"] and not scope.children:
            parent.nodes |= recent  # Braces that only group nodes for an edge or a default.
        elif scope.name not in parent.children:
            self.cluster_count += 1
            enforce("steps", self.cluster_count, "counting each subgraph as one, this graph has")
            parent.children[scope if scope.name is None else scope.name] = scope
        self.current = parent
        return scope

    def clusters(self, graph_attrs: Attrs) -> tuple[Cluster, ...]:
        def inside(entry: tuple[Scope, Attrs, Attrs]) -> Iterator[tuple[Scope, Attrs, Attrs]]:
            scope, attrs, around = entry
            around = around | attrs  # What its subgraphs would inherit if these came first.
            for child in scope.children.values():
                # An attribute set after a subgraph opened does not reach it, so undo it there.
                undone = {
                    name: child.inherited.get(name, "")
                    for name, value in self.copies.of(around).items()
                    if child.inherited.get(name, "") != value
                }
                yield child, undone | child.own["graph"], around

        def cluster(entry: tuple[Scope, Attrs, Attrs], inner: list[Cluster]) -> Cluster:
            scope, attrs, _ = entry
            return Cluster(scope.name, tuple(scope.nodes), freeze(attrs), tuple(inner))

        return tuple(fold_trees(inside((self.root, graph_attrs, {})), inside, cluster))
