"""The immutable pieces of a script."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from graphrepair.script.text import quote

K = TypeVar("K")
V = TypeVar("V")

StepId: TypeAlias = Hashable
Edge: TypeAlias = tuple[StepId, StepId]
Attributes: TypeAlias = Mapping[str, Any]


class FrozenMap(Mapping[K, V]):
    """A read-only dict that, unlike `MappingProxyType`, can be pickled."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items: dict[K, V] = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)


NO_ATTRIBUTES: Attributes = FrozenMap()


def freeze(attrs: Attributes | None) -> Attributes:
    return FrozenMap(attrs) if attrs else NO_ATTRIBUTES


@dataclass(frozen=True, slots=True)
class Step:
    """One step. Its `id` never changes; its `number` is the one that users see and edits name."""

    id: StepId
    text: str
    number: int
    attrs: Attributes = field(default_factory=lambda: NO_ATTRIBUTES, hash=False)

    def __str__(self) -> str:
        return f"step {self.number} {quote(self.text)}"


@dataclass(frozen=True, slots=True)
class Cluster:
    """A group of steps, such as a DOT subgraph. It has no bearing on the order."""

    name: str | None
    steps: tuple[StepId, ...]
    attrs: Attributes = field(default_factory=lambda: NO_ATTRIBUTES, hash=False)
    clusters: tuple[Cluster, ...] = ()

    def _restricted_to(self, ids: Container[StepId]) -> Cluster:
        return Cluster(
            self.name,
            tuple(step for step in self.steps if step in ids),
            self.attrs,
            tuple(inner._restricted_to(ids) for inner in self.clusters),
        )
