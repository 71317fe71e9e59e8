"""From DOT text to its statements, by grammar/dot.lark."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput

from graphrepair.formats.dot.strings import Html, unquote
from graphrepair.grammars import grammar_text, syntax_error


class Node(NamedTuple):
    name: str
    port: str | None


class Subgraph(NamedTuple):
    name: str | None
    statements: list[Statement]


class Defaults(NamedTuple):
    target: str  # "graph", "node" or "edge"
    attrs: dict[str, str]


class Chain(NamedTuple):
    endpoints: list[list[Node] | Subgraph]
    operators: list[Token]
    attrs: dict[str, str]


class Graph(NamedTuple):
    strict: bool
    directed: bool
    name: str | None
    statements: list[Statement]


Statement: TypeAlias = Defaults | Chain


class _Builder(Transformer[Token, list[Graph]]):
    def start(self, graphs: list[Graph]) -> list[Graph]:
        return graphs

    def graph(self, parts: list[Any]) -> Graph:
        strict, keyword, name, statements = parts
        return Graph(strict is not None, keyword.type == "DIGRAPH", name, statements)

    def body(self, statements: list[Any]) -> list[Statement]:
        return [Defaults("graph", each) if isinstance(each, dict) else each for each in statements]

    def defaults(self, parts: list[Any]) -> Defaults:
        return Defaults(parts[0].lower(), parts[-1])

    def chain(self, parts: list[Any]) -> Chain:
        *links, attrs = parts
        return Chain(links[::2], links[1::2], attrs or {})

    def nodes(self, nodes: list[Node]) -> list[Node]:
        return nodes

    def node(self, parts: list[str]) -> Node:
        return Node(str(parts[0]), ":".join(parts[1:]) or None)

    def subgraph(self, parts: list[Any]) -> Subgraph:
        return Subgraph(*parts)

    def anonymous_subgraph(self, parts: list[Any]) -> Subgraph:
        return Subgraph(None, parts[0])

    def attributes(self, attrs: list[dict[str, str]]) -> dict[str, str]:
        return {name: value for each in attrs for name, value in each.items()}

    def attribute(self, parts: list[str]) -> dict[str, str]:
        return {str(parts[0]): parts[1]}

    def bare(self, tokens: list[Token]) -> str:
        return str(tokens[0])

    def joined(self, strings: list[str]) -> str:
        return strings[0] if len(strings) == 1 else "".join(strings)

    def quoted(self, tokens: list[Token]) -> str:
        return unquote(tokens[0])

    def html(self, parts: list[str]) -> str:
        return Html("".join(parts))

    def html_tag(self, parts: list[str]) -> str:
        return f"<{''.join(parts)}>"


@cache
def _parser() -> Lark:
    return Lark(grammar_text("dot"), parser="lalr", transformer=_Builder())


def parse_graphs(text: str) -> list[Graph]:
    try:
        return _parser().parse(text)  # type: ignore[return-value]
    except UnexpectedInput as error:
        raise syntax_error(error, text, _describe) from None


def _describe(terminal: str) -> str | None:
    match terminal:
        case "NAME" | "NUMERAL" | "QUOTED":
            return "a name"
        case "EDGE_OPERATOR":
            return "'->'"
        case "DIGRAPH":
            return "'digraph'"
        case "$END":
            return "the end of the file"
    pattern = _parser().get_terminal(terminal).pattern
    return f"'{pattern.value}'" if pattern.type == "str" and pattern.value not in "<+:" else None
