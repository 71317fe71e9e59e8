"""Working through nested things without recursion, since the input chooses their depth."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from graphrepair.limits import enforce

Node = TypeVar("Node")
Result = TypeVar("Result")


def fold_trees(
    roots: Iterable[Node],
    children: Callable[[Node], Iterable[Node]],
    build: Callable[[Node, list[Result]], Result],
) -> list[Result]:
    """A result for each root, built from the node and its children's results.

    >>> fold_trees([[[], [[]]]], iter, lambda node, depths: 1 + max(depths, default=0))
    [3]
    """
    path: list[Node] = []
    pending: list[Iterator[Node]] = [iter(roots)]
    results: list[list[Result]] = [[]]
    while True:
        for node in pending[-1]:
            path.append(node)
            enforce("nesting", len(path), "this has")
            pending.append(iter(children(node)))
            results.append([])
            break
        else:
            if not path:
                return results[0]
            pending.pop()
            built = build(path.pop(), results.pop())
            results[-1].append(built)
