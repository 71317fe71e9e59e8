"""What a training case teaches: which candidates are right, and how an insert is worded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from graphrepair.correct.candidates import Candidate, candidates
from graphrepair.correct.wording import grounding, prompt
from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.kinds import Insert
from graphrepair.edits.sameness import place_shape
from graphrepair.script.isomorphism import isomorphic
from graphrepair.script.script import Script


@dataclass(frozen=True)
class Target:
    script: Script
    feedback: str
    options: list[Candidate]
    acceptable: list[int]  # Indices into `options`; empty when no candidate matches a reference.
    wordings: list[tuple[str, str]]  # (prompt, inserted text)


def target(script: Script, feedback: str, references: Sequence[Outcome]) -> Target:
    options = candidates(script)
    shapes = [place_shape(run(script, option.edit)) for option in options]
    acceptable: set[int] = set()
    wordings = []
    for reference in references:
        wanted = place_shape(reference)
        matches = [
            index
            for index, shape in enumerate(shapes)
            if len(shape.labels) == len(wanted.labels) and isomorphic(shape, wanted)
        ]
        acceptable.update(matches)
        # With several references, the feedback may be about another of them than this insert.
        wordings += [
            (prompt(script, feedback, options[matches[0]]), edit.text)
            for edit in reference.patch
            if matches and isinstance(edit, Insert)
            if len(references) == 1 or grounding(edit.text, feedback) >= 0.5
        ]
    return Target(script, feedback, options, sorted(acceptable), wordings)
