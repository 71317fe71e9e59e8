"""What an edit added and dropped."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.parts import Attributes, Edge, Step


@dataclass(frozen=True)
class Changes:
    """False when nothing changed. `reworded_steps` holds (before, after) pairs."""

    added_steps: tuple[Step, ...]
    dropped_steps: tuple[Step, ...]
    reworded_steps: tuple[tuple[Step, Step], ...]
    added_edges: Mapping[Edge, Attributes]
    dropped_edges: Mapping[Edge, Attributes]

    def __bool__(self) -> bool:
        return any(vars(self).values())


def changes(before: ScriptLike, after: ScriptLike) -> Changes:
    """The steps and edges that differ between a script and an edited version, matched by id.

    >>> from graphrepair import Script
    >>> script = Script(["wash", "sing", "dry"])
    >>> [step.text for step in changes(script, script.apply("remove 2")).dropped_steps]
    ['sing']
    """
    old, new = as_script(before), as_script(after)
    old_steps = {step.id: step for step in old.steps}
    new_steps = {step.id: step for step in new.steps}
    return Changes(
        added_steps=tuple(step for step in new.steps if step.id not in old_steps),
        dropped_steps=tuple(step for step in old.steps if step.id not in new_steps),
        reworded_steps=tuple(
            (step, new_steps[step.id])
            for step in old.steps
            if step.id in new_steps and new_steps[step.id].text != step.text
        ),
        added_edges={edge: attrs for edge, attrs in new.edges.items() if edge not in old.edges},
        dropped_edges={edge: attrs for edge, attrs in old.edges.items() if edge not in new.edges},
    )
