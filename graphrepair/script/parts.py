"""The immutable pieces of a script."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, ItemsView, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from graphrepair.script.text import quote
from graphrepair.script.trees import fold_trees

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

    # `Mapping` derives these two, but slowly.
    def __contains__(self, key: object) -> bool:
        return key in self._items

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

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


def fold_clusters(clusters: Iterable[Cluster], build: Callable[[Cluster, list[V]], V]) -> list[V]:
    return fold_trees(clusters, lambda cluster: cluster.clusters, build)


def restricted(clusters: Iterable[Cluster], ids: Container[StepId]) -> tuple[Cluster, ...]:
    """The clusters without the steps that are not in `ids`."""

    def build(cluster: Cluster, inner: list[Cluster]) -> Cluster:
        steps = tuple(step for step in cluster.steps if step in ids)
        return Cluster(cluster.name, steps, cluster.attrs, tuple(inner))

    return tuple(fold_clusters(clusters, build))
