"""Backtracking (Tyen et al. 2024): write a script again from its first mistake."""

from __future__ import annotations

from graphrepair.correct.protocol import simplest
from graphrepair.edits.base import Patch
from graphrepair.edits.kinds import Insert, Remove, Reword
from graphrepair.edits.locations import End
from graphrepair.edits.references import StepName
from graphrepair.models.generator import GeneratorLike, as_generator
from graphrepair.refining.choosing import Repair
from graphrepair.refining.generating import MOST_STEPS, next_steps
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.text import fold

_MOST_TRIES = 8


def backtrack(script: ScriptLike, at: StepName, model: GeneratorLike) -> Repair:
    """Sample step `at` at temperature 1 until it differs, then go on at temperature 0.

    Every step that does not depend on `at` is kept. If eight samples all repeat the step, no
    repair is proposed.
    """
    script, generator = as_script(script), as_generator(model)
    mistake = script.step(at)
    later = script._order.later[script._slots[mistake.id]]
    dropped = [step for slot, step in enumerate(script._sequence) if later >> slot & 1]
    kept = [step.text for step in script._sequence if step is not mistake and step not in dropped]
    samples = (
        text for _ in range(_MOST_TRIES) for text in next_steps(generator, script.goal, kept, 1, 1)
    )
    other = next((text for text in samples if fold(text) != fold(mistake.text)), None)
    if other is None:
        return Repair(None, script, None)
    room = max(MOST_STEPS, len(script) + 2) - len(kept) - 1
    rest = next_steps(generator, script.goal, [*kept, other], 0, room)
    patch = Patch(
        [
            Reword(mistake.number, other),
            *(Remove(step.number) for step in dropped),
            *(Insert(text, End()) for text in rest),
        ]
    )
    return Repair(simplest(patch), script.apply(patch), None)
