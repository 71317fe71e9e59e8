"""From the rules of grammar/edits.lark to edits."""

from __future__ import annotations

import json
import re

from lark import Token, Transformer, v_args

from graphrepair.edits.base import Edit, Patch, StepPair
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Alongside, Before, Between, End, Location, Start
from graphrepair.edits.references import Named, StepName, spell
from graphrepair.errors import EditError
from graphrepair.script.text import fold

_JSON_ESCAPES = re.compile(r'(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))+')
_ESCAPED_QUOTE = re.compile(r"""\\(["'“”‘’\\])""")


def _unquote(token: str) -> str:
    """Double quotes take JSON's escapes; others escape only a quote or a backslash."""
    if token[0] == '"':
        return _JSON_ESCAPES.sub(lambda match: json.loads(f'"{match[0]}"'), token[1:-1])
    return _ESCAPED_QUOTE.sub(r"\1", token[1:-1])


def _one_step(over: StepName, at: StepName) -> StepName:
    """Join the two names that `over A at B` gives to one step."""
    parts = [
        part
        for name in (over, at)
        for part in ((name.number, name.text) if isinstance(name, Named) else (name,))
    ]
    numbers = [part for part in parts if isinstance(part, int)]
    texts = [part for part in parts if isinstance(part, str)]
    if len(set(numbers)) > 1 or len(set(map(fold, texts))) > 1:
        raise EditError(f"{spell(over)} and {spell(at)} should name the same step")
    return Named(numbers[0], texts[0]) if numbers and texts else over


@v_args(inline=True)
class EditBuilder(Transformer[Token, Patch]):
    def patch(self, *edits: Edit) -> Patch:
        return Patch(edits)

    def insert(self, text: str, place: Location) -> Edit:
        return Insert(text, place)

    def remove(self, step: StepName) -> Edit:
        return Remove(step)

    def move(self, step: StepName, place: Location) -> Edit:
        return Move(step, place)

    def reword(self, step: StepName, text: str) -> Edit:
        return Reword(step, text)

    def reword_literal(self, text: str, step: StepName) -> Edit:
        return Reword(step, text)

    def reorder(self, pair: StepPair) -> Edit:
        return Reorder(*pair)

    def order(self, pair: StepPair) -> Edit:
        return Order(*pair)

    def order_steps(self, first: StepName, second: StepName) -> Edit:
        return Order(first, second)

    def unorder(self, pair: StepPair) -> Edit:
        return Unorder(*pair)

    def after(self, step: StepName) -> Location:
        return After(step)

    def before(self, step: StepName) -> Location:
        return Before(step)

    def between(self, pair: StepPair) -> Location:
        return Between(*pair)

    def alongside(self, step: StepName) -> Location:
        return Alongside(step)

    def start(self) -> Location:
        return Start()

    def end(self) -> Location:
        return End()

    def pair(self, first: StepName, second: StepName) -> StepPair:
        return first, second

    def located_step(self, over: StepName, at: StepName) -> StepName:
        return _one_step(over, at)

    def located_pair(self, over: StepPair, at: StepPair) -> StepPair:
        return _one_step(over[0], at[0]), _one_step(over[1], at[1])

    def named(self, number: int, text: str) -> StepName:
        return Named(number, text)

    def number(self, token: Token) -> int:
        return int(token.casefold().removeprefix("step"))

    def quoted(self, token: Token) -> str:
        return _unquote(token)

    def bare(self, token: Token) -> str:
        return str(token)
