"""The seven edits. Each is defined on the order, never on the edge list."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from graphrepair.edits.base import Edit, StepPair
from graphrepair.edits.draft import Draft
from graphrepair.edits.locations import Location
from graphrepair.edits.references import Named, Resolver, StepName, check_names, spell
from graphrepair.errors import EditError, UsageError
from graphrepair.script.parts import Attributes, freeze
from graphrepair.script.text import quote


def _require(value: object, expected: type, role: str) -> None:
    if not isinstance(value, expected):
        raise UsageError(f"{role} must be a {expected.__name__}, not {value!r}")


def _literal_place(place: Location) -> str:
    return f"at {place}" if place.steps else str(place)


@dataclass(frozen=True)
class Insert(Edit):
    """Add a step. Its `attrs` are kept by the JSON form, but not by the printed one."""

    kind = "insert"
    text: str
    place: Location
    attrs: Attributes = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        _require(self.text, str, "the text")
        _require(self.place, Location, "the place")
        object.__setattr__(self, "attrs", freeze(self.attrs))

    @property
    def arg(self) -> str:
        return self.text

    @property
    def location(self) -> Location:
        return self.place

    @property
    def steps(self) -> tuple[StepName, ...]:
        return self.place.steps

    def __str__(self) -> str:
        return f"insert {quote(self.text)} {self.place}"

    def _literal(self) -> str:
        return f"insert node over {quote(self.text)} {_literal_place(self.place)}"

    def _resolved(self, number: Resolver) -> Self:
        return replace(self, place=self.place._resolved(number))

    def _apply(self, draft: Draft) -> None:
        gap = self.place._gap(draft)
        draft.place(draft.create(self.text, self.attrs), gap)


@dataclass(frozen=True)
class _StepEdit(Edit):
    step: StepName

    def __post_init__(self) -> None:
        check_names(self.step)

    @property
    def arg(self) -> StepName:
        return self.step

    @property
    def location(self) -> Location | StepName:
        return self.step

    @property
    def steps(self) -> tuple[StepName, ...]:
        return (self.step,)

    def _resolved(self, number: Resolver) -> Self:
        return replace(self, step=number(self.step))


@dataclass(frozen=True)
class Remove(_StepEdit):
    """Drop a step. All other pairs keep their order."""

    kind = "remove"

    def __str__(self) -> str:
        return f"remove {spell(self.step)}"

    def _literal(self) -> str:
        if isinstance(self.step, Named):
            return f"remove node over {quote(self.step.text)} at step {self.step.number}"
        return f"remove node over {spell(self.step)}"

    def _apply(self, draft: Draft) -> None:
        slot = draft.slot(self.step)
        draft.lift(slot)
        del draft.steps[draft.numbers[slot]]


@dataclass(frozen=True)
class Move(_StepEdit):
    """Remove a step and insert it elsewhere, keeping its id and attributes."""

    kind = "move"
    place: Location

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(self.place, Location, "the place")

    @property
    def location(self) -> Location:
        return self.place

    @property
    def steps(self) -> tuple[StepName, ...]:
        return self.step, *self.place.steps

    def __str__(self) -> str:
        return f"move {spell(self.step)} {self.place}"

    def _literal(self) -> str:
        return f"move node over {spell(self.step)} {_literal_place(self.place)}"

    def _resolved(self, number: Resolver) -> Self:
        return replace(self, step=number(self.step), place=self.place._resolved(number))

    def _apply(self, draft: Draft) -> None:
        slot = draft.slot(self.step)
        if slot in map(draft.slot, self.place.steps):
            raise EditError(f"{draft.step_at(slot)} cannot be moved relative to itself")
        draft.lift(slot)
        draft.place(slot, self.place._gap(draft))


@dataclass(frozen=True)
class Reword(_StepEdit):
    """Change a step's text and nothing else."""

    kind = "reword"
    text: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(self.text, str, "the text")

    @property
    def arg(self) -> str:
        return self.text

    def __str__(self) -> str:
        return f"reword {spell(self.step)} as {quote(self.text)}"

    def _literal(self) -> str:
        return f"reword node over {quote(self.text)} at {spell(self.step)}"

    def _apply(self, draft: Draft) -> None:
        draft.reword(draft.number(self.step), self.text)


@dataclass(frozen=True)
class _PairEdit(Edit):
    first: StepName
    second: StepName

    _literal_kind: ClassVar[str]
    _joiner: ClassVar[str] = "and"

    def __post_init__(self) -> None:
        check_names(self.first, self.second)

    @property
    def arg(self) -> StepPair:
        return self.first, self.second

    @property
    def location(self) -> StepPair:
        return self.arg

    @property
    def steps(self) -> tuple[StepName, ...]:
        return self.arg

    def __str__(self) -> str:
        return f"{self.kind} {spell(self.first)} {self._joiner} {spell(self.second)}"

    def _literal(self) -> str:
        return f"{self._literal_kind} over <{spell(self.first)}, {spell(self.second)}>"

    def _resolved(self, number: Resolver) -> Self:
        return type(self)(number(self.first), number(self.second))

    def _slots(self, draft: Draft) -> tuple[int, int]:
        first, second = draft.slot(self.first), draft.slot(self.second)
        if first == second:
            raise EditError(f"{self.kind} needs two steps, but names {draft.step_at(first)} twice")
        return first, second


@dataclass(frozen=True)
class Reorder(_PairEdit):
    """Exchange the places of two steps, adjacent or not."""

    kind = "reorder"
    _literal_kind = "reorder edge"

    def _apply(self, draft: Draft) -> None:
        first, second = self._slots(draft)
        draft.order.exchange(first, second)
        ranking, one, other = draft.ranking, draft.rank(first), draft.rank(second)
        ranking[one], ranking[other] = ranking[other], ranking[one]


@dataclass(frozen=True)
class Order(_PairEdit):
    """Make `first` precede `second`, with all that this implies."""

    kind = "order"
    _literal_kind = "add partial order"
    _joiner = "before"

    def _apply(self, draft: Draft) -> None:
        first, second = self._slots(draft)
        if draft.order.precedes(second, first):
            raise EditError(
                f"that would make a cycle, because {draft.describe_path(second, first)}; "
                f"to exchange the two, use: {Reorder(self.first, self.second)}"
            )
        draft.order.link(draft.order.up_to(first), draft.order.onward(second))


@dataclass(frozen=True)
class Unorder(_PairEdit):
    """Drop the order between two steps that have nothing between them."""

    kind = "unorder"
    _literal_kind = "remove partial order"

    def _apply(self, draft: Draft) -> None:
        first, second = self._slots(draft)
        if draft.order.precedes(second, first):
            first, second = second, first
        if between := draft.order.later[first] & draft.order.earlier[second]:
            raise EditError(
                f"{draft.step_at(first)} and {draft.step_at(second)} cannot be unordered while "
                f"steps lie between them: {draft.describe_steps(between)}"
            )
        draft.order.unlink(first, second)


KINDS: dict[str, type[Edit]] = {
    edit.kind: edit for edit in (Insert, Remove, Reorder, Order, Unorder, Move, Reword)
}


def chosen_kinds(kinds: Iterable[str] | None) -> list[str]:
    """The kinds that a caller asked for, in a fixed order; all of them for None."""
    chosen = set(KINDS) if kinds is None else {kinds} if isinstance(kinds, str) else set(kinds)
    if unknown := sorted(map(repr, chosen - KINDS.keys())):
        raise UsageError(f"unknown edit kind {unknown[0]}; choose from {', '.join(KINDS)}")
    return [kind for kind in KINDS if kind in chosen]
