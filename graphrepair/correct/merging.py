"""Ranking candidates so that equivalent edits count as one."""

from __future__ import annotations

from collections.abc import Mapping

from graphrepair.correct.candidates import Candidate
from graphrepair.edits.apply import Outcome, run
from graphrepair.edits.sameness import same_structure
from graphrepair.script.script import Script
from graphrepair.script.text import fold

_MOST_COMPARED = 12  # Lower ones add too little to matter.


def merged(script: Script, beliefs: Mapping[Candidate, float]) -> list[tuple[Candidate, float]]:
    """The edits from likeliest down. One that others equal has their probability too."""
    shares = {each: share for each, share in beliefs.items() if each.edit}
    # Candidates differ in their results unless texts repeat.
    if len({fold(step.text) for step in script}) < len(script):
        kept: dict[Candidate, Outcome] = {}
        for each in sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_COMPARED]:
            assert each.edit is not None
            outcome = run(script, each.edit)
            if twin := next((one for one in kept if same_structure(kept[one], outcome)), None):
                shares[twin] += shares.pop(each)
            else:
                kept[each] = outcome
    return sorted(shares.items(), key=lambda entry: -entry[1])
