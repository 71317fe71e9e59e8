"""Where a step is inserted or moved to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from graphrepair.edits.draft import Draft, Gap
from graphrepair.edits.references import Resolver, StepName, check_names, spell
from graphrepair.errors import EditError


@dataclass(frozen=True)
class Location(ABC):
    """A place in a script. `kind` is its keyword, and `steps` are the steps that it names."""

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        check_names(*self.steps)

    @property
    def steps(self) -> tuple[StepName, ...]:
        return tuple(vars(self).values())

    def __str__(self) -> str:
        if not self.steps:
            return f"at {self.kind}"
        return f"{self.kind} {' and '.join(map(spell, self.steps))}"

    def _resolved(self, number: Resolver) -> Location:
        return type(self)(*map(number, self.steps))

    @abstractmethod
    def _gap(self, draft: Draft) -> Gap: ...


@dataclass(frozen=True)
class After(Location):
    """Follows `step`, and precedes all that followed it."""

    kind = "after"
    step: StepName

    def _gap(self, draft: Draft) -> Gap:
        slot = draft.slot(self.step)
        return Gap(draft.order.up_to(slot), draft.order.later[slot], draft.rank(slot) + 1)


@dataclass(frozen=True)
class Before(Location):
    """Precedes `step`, and follows all that preceded it."""

    kind = "before"
    step: StepName

    def _gap(self, draft: Draft) -> Gap:
        slot = draft.slot(self.step)
        return Gap(draft.order.earlier[slot], draft.order.onward(slot), draft.rank(slot))


@dataclass(frozen=True)
class Between(Location):
    """Follows `first` and precedes `second`, with only what that implies."""

    kind = "between"
    first: StepName
    second: StepName

    def _gap(self, draft: Draft) -> Gap:
        first, second = draft.slot(self.first), draft.slot(self.second)
        if first == second:
            raise EditError(f"nothing can stand between {draft.step_at(first)} and itself")
        if draft.order.precedes(second, first):
            raise EditError(
                f"that would make a cycle, because {draft.describe_path(second, first)}; "
                "name the earlier step first"
            )
        return Gap(draft.order.up_to(first), draft.order.onward(second), draft.rank(first) + 1)


@dataclass(frozen=True)
class Alongside(Location):
    """Has the predecessors and successors of `step`, and is unordered with it."""

    kind = "alongside"
    step: StepName

    def _gap(self, draft: Draft) -> Gap:
        slot = draft.slot(self.step)
        return Gap(draft.order.earlier[slot], draft.order.later[slot], draft.rank(slot) + 1)


@dataclass(frozen=True)
class Start(Location):
    """Precedes every step."""

    kind = "start"

    def _gap(self, draft: Draft) -> Gap:
        return Gap(0, draft.live, 0)


@dataclass(frozen=True)
class End(Location):
    """Follows every step."""

    kind = "end"

    def _gap(self, draft: Draft) -> Gap:
        return Gap(draft.live, 0, len(draft.ranking))


LOCATIONS: dict[str, type[Location]] = {
    location.kind: location for location in (After, Before, Between, Alongside, Start, End)
}
