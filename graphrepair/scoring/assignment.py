"""The best one-to-one mapping between two graphs' nodes, by branch and bound.

Graph edit distance and the alignment of repeated steps are both this problem. It is NP-hard, so
the search has a budget and returns both of its bounds.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

Matrix: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

WORK_BUDGET = 6_000_000  # Matrix cells visited. A count, not a time, so every run agrees.
_BRANCH_OVERHEAD = 400


class Bounds(NamedTuple):
    lower: int
    upper: int

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


@dataclass(frozen=True)
class _Branch:
    ceiling: int
    banked: float  # The gain among the nodes that are mapped already.
    rows: Indices  # The nodes of each graph that are not.
    columns: Indices
    gains: Matrix  # Of mapping row to column, with the edges to mapped nodes that this keeps.
    hopes: Matrix  # The same, with the most that the edges to unmapped nodes could add.


def best_gain(
    ours: Matrix, theirs: Matrix, node_gains: Matrix, allowed: Matrix, edge_gain: int
) -> Bounds:
    """Maximise the node gains of the mapped pairs, plus `edge_gain` for each edge that is kept.

    `ours` and `theirs` are adjacency matrices. Only pairs marked in `allowed` may be mapped. All
    gains are whole numbers, and none is negative.
    """
    if len(ours) > len(theirs):
        ours, theirs, node_gains, allowed = theirs, ours, node_gains.T, allowed.T
    return _Search(ours, theirs, node_gains, allowed, edge_gain).run()


def _totals_by_first_choice(hopes: Matrix) -> Matrix:
    """For each column, the best linear assignment among those that give it to the first row.

    One solution yields them all: the column's owner moves on, and so on along the best chain
    that ends at the column which the first row gave up.
    """
    square = np.zeros((hopes.shape[1], hopes.shape[1]))
    square[: len(hopes)] = hopes
    rows, columns = linear_sum_assignment(square, maximize=True)
    held = square[rows, columns]
    moves = (square - held[:, None])[np.argsort(columns)]  # [c, d]: c's owner takes d instead.
    moves[columns[0]] = -np.inf
    moves[columns[0], columns[0]] = 0
    chains = moves[:, columns[0]]
    while ((longer := (moves + chains).max(axis=1)) > chains).any():
        chains = longer
    totals: Matrix = held[1:].sum() + square[0] + chains
    return totals


class _Search:
    def __init__(
        self, ours: Matrix, theirs: Matrix, node_gains: Matrix, allowed: Matrix, edge_gain: int
    ) -> None:
        loops = np.outer(ours.diagonal(), theirs.diagonal())
        self.node_gains = (node_gains + edge_gain * loops) * allowed
        self.ours, self.theirs = (each - np.diag(each.diagonal()) for each in (ours, theirs))
        self.allowed, self.edge_gain = allowed, edge_gain
        self.restricted = not allowed.all()
        self.best = 0
        self.work = 0

    def run(self) -> Bounds:
        columns = np.arange(len(self.theirs))
        rows = self._branching_order()
        pending = [self._branch(0, rows, columns, self.node_gains[rows])]
        while pending and self.work <= WORK_BUDGET:
            branch = pending.pop()
            if branch.ceiling > self.best:
                pending += sorted(self._children(branch), key=lambda child: child.ceiling)
        return Bounds(self.best, max([self.best, *(branch.ceiling for branch in pending)]))

    def _branching_order(self) -> Indices:
        """Nodes with few choices first, then those with most edges to the nodes taken so far."""
        linked = self.ours + self.ours.T
        pull = linked.sum(axis=1) / (2 * len(linked) + 1) - len(linked) * self.allowed.sum(axis=1)
        order = []
        for _ in range(len(linked)):
            order.append(int(pull.argmax()))
            pull += linked[order[-1]]
            pull[order[-1]] = -np.inf
        return np.array(order, dtype=np.intp)

    def _children(self, branch: _Branch) -> list[_Branch]:
        row, rows = branch.rows[0], branch.rows[1:]
        children = []
        promising = branch.banked + _totals_by_first_choice(branch.hopes) >= self.best + 1
        for index in np.flatnonzero(self.allowed[row, branch.columns] * promising):
            if self.work > WORK_BUDGET:
                return [branch]
            column, others = branch.columns[index], np.arange(len(branch.columns)) != index
            columns = branch.columns[others]
            kept = np.outer(self.ours[row, rows], self.theirs[column, columns])
            kept += np.outer(self.ours[rows, row], self.theirs[columns, column])
            gains = branch.gains[1:, others] + self.edge_gain * kept
            children.append(
                self._branch(branch.banked + branch.gains[0, index], rows, columns, gains)
            )
        if self.restricted:  # Otherwise a partner can only add to the gain.
            children.append(self._branch(branch.banked, rows, branch.columns, branch.gains[1:]))
        return children

    def _branch(self, banked: float, rows: Indices, columns: Indices, gains: Matrix) -> _Branch:
        """Bound the rest by a linear assignment, whose solution is also a mapping to try."""
        self.work += gains.size + _BRANCH_OVERHEAD
        ours, theirs = self.ours[rows][:, rows], self.theirs[columns][:, columns]
        allowed = self.allowed[rows][:, columns]
        # Each open edge is credited half to either end.
        open_edges = self._keepable(ours, theirs, allowed) + self._keepable(
            ours.T, theirs.T, allowed
        )
        hopes = (gains + self.edge_gain / 2 * open_edges) * allowed
        chosen = linear_sum_assignment(hopes, maximize=True)
        ceiling = int(banked + hopes[chosen].sum())
        if ceiling > self.best:
            left, right = (side[allowed[chosen] > 0] for side in chosen)
            kept = (ours[left][:, left] * theirs[right][:, right]).sum()
            self.best = max(
                self.best, int(banked + gains[left, right].sum() + self.edge_gain * kept)
            )
        return _Branch(ceiling, banked, rows, columns, gains, hopes)

    def _keepable(self, ours: Matrix, theirs: Matrix, allowed: Matrix) -> Matrix:
        """For each pair of nodes, the most outgoing edges that mapping them can keep."""
        if self.restricted:
            counts = ours @ (allowed @ theirs.T > 0), (ours @ allowed > 0) @ theirs.T
        else:
            counts = ours.sum(axis=1, keepdims=True), theirs.sum(axis=1)
        keepable: Matrix = np.minimum(*counts)
        return keepable
