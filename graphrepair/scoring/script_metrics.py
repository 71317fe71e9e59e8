"""Judging a predicted script against the expected one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from graphrepair.edits.matching import Matches
from graphrepair.errors import GraphRepairError
from graphrepair.scoring.assignment import Bounds, Matrix
from graphrepair.scoring.case import Case, Options
from graphrepair.scoring.graphs import Graph, edit_distance, same_steps, shared_pairs, shared_steps
from graphrepair.scoring.outputs import expected_outline, output_outline
from graphrepair.script.outline import Outline


class Graphs(NamedTuple):
    """Whichever could not be read is None."""

    output: Graph | None
    expected: Graph | None


def read_graphs(case: Case, options: Options) -> Graphs:
    try:
        expected = Graph.of(expected_outline(case.record))
    except GraphRepairError as error:
        case.problems.append(f"bad expected script: {error}")
        case.unusable = True
        return Graphs(None, None)
    try:
        outline = output_outline(case, options)
        case.fault = case.fault or "; ".join(outline.faults()) or None
        return Graphs(Graph.of(outline), expected)
    except GraphRepairError as error:
        case.fault = case.fault or str(error)
        return Graphs(None, expected)


def _f1(shared: int, ours: float, theirs: float) -> float:
    return float(2 * shared / (ours + theirs)) if ours + theirs else 1.0


def judge_script(case: Case, graphs: Graphs, options: Options, matches: Matches | None) -> None:
    """An unreadable output scores zero, and is as far from the expected script as nothing is."""
    values = case.values
    values |= {"valid": False, "step_f1": 0.0, "edge_f1": 0.0, "order_f1": 0.0}
    if (expected := graphs.expected) is None:
        return
    output = graphs.output or Graph.of(Outline())
    same = same_steps(output, expected, matches)
    ours, theirs = (g.written_edges if options.raw else g.needed_edges for g in (output, expected))

    def pair_f1(ours: Matrix, theirs: Matrix) -> float:
        shared = shared_pairs(ours, theirs, same)
        case.unproven |= not shared.exact
        return _f1(shared.lower, ours.sum(), theirs.sum())

    def note_distance(name: str, distance: Bounds) -> None:
        values[name], values[f"{name}_lower"] = distance.upper, distance.lower
        case.unproven |= not distance.exact

    if graphs.output is not None:
        values["step_f1"] = _f1(shared_steps(same), len(output.texts), len(expected.texts))
        values["edge_f1"] = pair_f1(ours, theirs)
        if output.order is not None and expected.order is not None:
            values["valid"] = True
            values["order_f1"] = pair_f1(output.order, expected.order)
    note_distance("ged", edit_distance(ours, theirs, same))
    if options.label_blind:
        blind = edit_distance(output.written_edges, expected.written_edges, np.ones_like(same))
        note_distance("label_blind_ged", blind)
        values["label_blind_isomorphic"] = graphs.output is not None and blind.upper == 0
