"""Comparing two labelled graphs, either of which may have cycles."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from graphrepair.edits.matching import Matches, TextPair
from graphrepair.errors import LimitError
from graphrepair.scoring.assignment import Bounds, Matrix, best_gain
from graphrepair.script.order import Order, members, topological
from graphrepair.script.outline import Outline
from graphrepair.script.text import fold

MOST_STEPS = 1000


@dataclass(frozen=True)
class Graph:
    """Adjacency matrices. A cyclic graph has no order, and no edge of it is redundant."""

    texts: list[str]
    written_edges: Matrix
    needed_edges: Matrix
    order: Matrix | None

    @classmethod
    def of(cls, outline: Outline) -> Graph:
        if (size := len(outline.texts)) > MOST_STEPS:
            raise LimitError(f"script metrics take at most {MOST_STEPS} steps, not {size}")
        slot = {step_id: index for index, step_id in enumerate(outline.texts)}
        edges = [(slot[source], slot[target]) for source, target in outline.edges]
        texts, written = list(outline.texts.values()), _matrix(size, edges)
        if len(topological(size, edges)) < size:
            return cls(texts, written, written, None)
        order = Order.from_edges(size, edges)
        pairs = [
            (first, last) for first, later in enumerate(order.later) for last in members(later)
        ]
        return cls(texts, written, _matrix(size, order.covers()), _matrix(size, pairs))


def _matrix(size: int, pairs: list[tuple[int, int]]) -> Matrix:
    matrix = np.zeros((size, size))
    if pairs:
        matrix[tuple(zip(*pairs, strict=True))] = 1
    return matrix


def open_pairs(ours: Graph, theirs: Graph) -> dict[tuple[int, int], TextPair]:
    """The pairs of steps to ask a matcher about: those that equal texts do not account for."""
    return {
        (row, column): (ours.texts[row], theirs.texts[column])
        for row in _surplus(ours.texts, theirs.texts)
        for column in _surplus(theirs.texts, ours.texts)
    }


def _surplus(texts: list[str], others: list[str]) -> list[int]:
    folded = list(map(fold, texts))
    spare = Counter(folded) - Counter(map(fold, others))
    return [index for index, text in enumerate(folded) if text in spare]


def same_steps(ours: Graph, theirs: Graph, matches: Matches | None) -> Matrix:
    """1 where a step of `ours` and a step of `theirs` name one action."""
    codes: dict[str, int] = {}
    rows, columns = (
        np.array([codes.setdefault(fold(text), len(codes)) for text in graph.texts], dtype=int)
        for graph in (ours, theirs)
    )
    same: Matrix = np.equal.outer(rows, columns).astype(float)
    if matches is not None:
        for cell, pair in open_pairs(ours, theirs).items():
            same[cell] = pair in matches
    return same


def shared_steps(same: Matrix) -> int:
    return int(same[linear_sum_assignment(same, maximize=True)].sum())


def shared_pairs(ours: Matrix, theirs: Matrix, same: Matrix) -> Bounds:
    """The most pairs that two relations share, over all alignments of their steps."""
    return best_gain(ours, theirs, np.zeros_like(same), same, edge_gain=1)


def edit_distance(ours: Matrix, theirs: Matrix, same: Matrix) -> Bounds:
    """The fewest insertions, deletions and relabellings of nodes and edges, each costing 1."""
    from_scratch = int(len(ours) + len(theirs) + ours.sum() + theirs.sum())
    # Mapping two nodes saves a deletion and an insertion, less a relabelling if they differ.
    saved = best_gain(ours, theirs, 1 + same, np.ones_like(same), edge_gain=2)
    return Bounds(from_scratch - saved.upper, from_scratch - saved.lower)
