"""What all edits share, and patches of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Literal, Self, cast

from graphrepair.edits.draft import Draft
from graphrepair.edits.locations import Location
from graphrepair.edits.references import Resolver, StepName
from graphrepair.errors import UsageError
from graphrepair.limits import most, past_limit
from graphrepair.script.networkx_graphs import ScriptLike, as_script

Style = Literal["printed", "literal"]
StepPair = tuple[StepName, StepName]


class Edit(ABC):
    """One change to a script: `<kind> over <arg> at <location>`. `str()` gives its printed form."""

    kind: ClassVar[str]

    @property
    @abstractmethod
    def arg(self) -> StepName | StepPair:
        """The new text, the step or the pair of steps that the edit is over."""

    @property
    @abstractmethod
    def location(self) -> Location | StepName | StepPair:
        """The place, the step or the pair of steps that the edit is at."""

    @property
    @abstractmethod
    def steps(self) -> tuple[StepName, ...]:
        """Every step that the edit names."""

    def format(self, style: Style = "printed") -> str:
        """Either spelling parses back to this edit.

        >>> from graphrepair import After, Insert
        >>> Insert("park", After(3)).format("literal")
        'insert node over "park" at after step 3'
        """
        if style not in ("printed", "literal"):
            raise UsageError(f"unknown style {style!r}; choose 'printed' or 'literal'")
        return self._literal() if style == "literal" else str(self)

    def resolve(self, script: ScriptLike) -> Self:
        """This edit with each step named by its number in `script`."""
        return self._resolved(Draft(as_script(script)).number)

    def to_json(self) -> dict[str, Any]:
        """The edit as plain data that fits `edit_schema()`."""
        from graphrepair.edits.json_form import edit_to_json

        return edit_to_json(self)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Edit:
        from graphrepair.edits.json_form import edit_from_json

        return edit_from_json(data)

    @abstractmethod
    def _literal(self) -> str: ...

    @abstractmethod
    def _resolved(self, number: Resolver) -> Self: ...

    @abstractmethod
    def _apply(self, draft: Draft) -> None: ...


@dataclass(frozen=True, init=False)
class Patch:
    """Edits that apply in turn, all or none. Within a patch a number travels with its step."""

    edits: tuple[Edit, ...]

    def __init__(self, edits: Iterable[Edit] = ()) -> None:
        limit = most("patch_edits")
        object.__setattr__(self, "edits", tuple(islice(edits, limit + 1)))
        if len(self.edits) > limit:
            raise past_limit("patch_edits", "this patch has")
        for edit in cast("tuple[object, ...]", self.edits):
            if not isinstance(edit, Edit):
                raise UsageError(f"a patch holds edits, not {edit!r}; parse_patch() reads text")

    def __iter__(self) -> Iterator[Edit]:
        return iter(self.edits)

    def __len__(self) -> int:
        return len(self.edits)

    def __getitem__(self, index: int) -> Edit:
        return self.edits[index]

    def __str__(self) -> str:
        return self.format()

    def format(self, style: Style = "printed") -> str:
        return "; ".join(edit.format(style) for edit in self.edits)

    def resolve(self, script: ScriptLike) -> Patch:
        """This patch with each step named by its number. Raises unless the patch applies."""
        from graphrepair.edits.apply import run

        return run(as_script(script), self).patch

    def to_json(self) -> list[dict[str, Any]]:
        return [edit.to_json() for edit in self.edits]

    @classmethod
    def from_json(cls, data: Iterable[Mapping[str, Any]]) -> Patch:
        return cls(map(Edit.from_json, data))
