"""Running the LALR table that Lark builds from grammar/dot.lark.

Lark's own loop spends most of its time on tokens and trees that a reader has no use for. This one
calls a method as each rule ends, as yacc does, so a file is read, and refused, as it is parsed.

- A rule's method, named for it or its alias, gets the values of the rule's parts.
- A rule with no method has the value of its only part, else None.
- A repetition is one part: the list of its values that are not None.
- A terminal's value is its text, or what its method makes of its text and offset.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from lark import Lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from graphrepair.errors import ParseError
from graphrepair.grammars import grammar_text, syntax_error

_END = "END"
_INSIDE_HTML = "_HTML_TEXT"


class _Reduction(NamedTuple):
    symbol: str
    length: int
    value_count: int  # Punctuation has a state on the stack, but no value.
    method: Callable[..., Any] | None  # None passes one value on.


class _Table:
    """Lark's table, with the methods of one class of readers filled in."""

    def __init__(self, reader: type) -> None:
        self.lark = Lark(grammar_text("dot"), parser="lalr", lexer="basic")
        table = self.lark.parse_interactive().parser_state.parse_conf
        self.start, self.end = table.start_state, table.end_state
        reductions = {rule: _reduction(rule, reader) for rule in self.lark.rules}
        self.actions: list[dict[str, Any]] = [
            {
                _END if symbol == "$END" else str(symbol): reductions.get(target, target)
                for symbol, (_, target) in table.states[state].items()
            }
            for state in range(len(table.states))
        ]
        parts = [part for rule in self.lark.rules for part in rule.expansion]
        self.with_value = {part.name for part in parts if _has_value(part)}
        self.methods = {each.name: getattr(reader, each.name, None) for each in self.lark.terminals}

        terminals = sorted(self.lark.terminals, key=lambda terminal: -terminal.priority)
        ignored = [each for each in terminals if each.name in self.lark.ignore_tokens]
        self.gap = re.compile(f"(?:{'|'.join(each.pattern.to_regexp() for each in ignored)})*+")
        inside = next(row for row in self.actions if _INSIDE_HTML in row)
        markup = _scanner("", (each for each in terminals if each.name in inside))
        plain = _scanner(
            self.gap.pattern,
            (each for each in terminals if each not in ignored and each.name != _INSIDE_HTML),
        )
        self.scanners = [markup if _INSIDE_HTML in row else plain for row in self.actions]

    def error(self, text: str, offset: int, states: list[int]) -> ParseError:
        parser = self.lark.parse_interactive()
        parser.parser_state.state_stack, parser.parser_state.value_stack = (
            states,
            [None] * len(states),
        )
        gap = self.gap.match(text, offset)
        return syntax_error(text, gap.end() if gap else offset, parser.accepts(), self._describe)

    def _describe(self, terminal: str) -> str | None:
        names = {
            "BARE": "a name",
            "_LINK": "'->'",
            "DIGRAPH": "'digraph'",
            "$END": "the end of the file",
        }
        if terminal in names:
            return names[terminal]
        pattern = self.lark.get_terminal(terminal).pattern
        return (
            f"'{pattern.value}'" if pattern.type == "str" and pattern.value not in "<+:" else None
        )


_table: Callable[[type], _Table] = cache(_Table)


def _scanner(gap: str, terminals: Iterable[TerminalDef]) -> Callable[[str, int], Any]:
    groups = "|".join(f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in terminals)
    return re.compile(rf"{gap}(?:{groups}|(?P<{_END}>\Z))").match


def _has_value(part: Any) -> bool:
    return not (part.is_term and part.filter_out)


def _reduction(rule: Rule, reader: type) -> _Reduction:
    symbol, count = str(rule.origin.name), sum(map(_has_value, rule.expansion))
    method = getattr(reader, rule.alias or symbol, None)
    if symbol.startswith("__"):  # Lark's rules for `*` and `+`, which recur on the left.
        method = _extend if rule.expansion[0] == rule.origin else _begin
    elif method is None and count != 1:
        method = _nothing
    return _Reduction(symbol, len(rule.expansion), count, method)


def _begin(_: object, value: object = None) -> list[object]:
    return [] if value is None else [value]


def _extend(_: object, values: list[object], value: object = None) -> list[object]:
    if value is not None:
        values.append(value)
    return values


def _nothing(*_: object) -> None:
    return None


def parse(text: str, reader: object) -> None:
    """Call the methods of `reader` for all of `text`."""
    table = _table(type(reader))
    actions, scanners, methods, with_value = (
        table.actions,
        table.scanners,
        table.methods,
        table.with_value,
    )
    state, offset = table.start, 0
    states = [state]
    values: list[Any] = []
    while token := scanners[state](text, offset):
        terminal = token.lastgroup
        action = actions[state].get(terminal)
        while type(action) is _Reduction:
            symbol, length, count, method = action
            if method is not None:
                first = len(values) - count
                values[first:] = (method(reader, *values[first:]),)
            del states[-length:]
            state = actions[states[-1]][symbol]
            if state == table.end:
                return
            states.append(state)
            action = actions[state].get(terminal)
        if action is None:
            break
        state, offset = action, token.end()
        states.append(state)
        method = methods[terminal]
        value = token[terminal]
        if method is not None:
            value = method(reader, value, token.start(terminal))
        if terminal in with_value:
            values.append(value)
    raise table.error(text, offset, states)
