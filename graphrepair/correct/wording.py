"""What the writer is asked for an inserted step, and which of its answers is used."""

from __future__ import annotations

import re
from collections.abc import Iterable

from graphrepair.correct.candidates import Candidate
from graphrepair.script.script import Script
from graphrepair.script.text import fold

_FUNCTION_WORD = re.compile(
    "a|an|and|at|for|from|in|into|is|it|of|on|one|or|the[my]?|to|with|your?"
)
_STEM_LETTERS = 4
_GROUNDING_BONUS = 0.5


def prompt(script: Script, feedback: str, place: Candidate) -> str:
    before, after = (
        script._sequence[slot].text if slot >= 0 else "nothing"
        for slot in (place.first, place.second)
    )
    return f"Between: {before}. And: {after}. Feedback: {feedback} The missing step is to"


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", fold(text))
    return {word[:_STEM_LETTERS] for word in words if not _FUNCTION_WORD.fullmatch(word)}


def grounding(text: str, feedback: str) -> float:
    """The share of the text's content words that the feedback also uses."""
    stems = _stems(text)
    return len(stems & _stems(feedback)) / max(len(stems), 1)


def best_wording(wordings: Iterable[tuple[str, float]], script: Script, feedback: str) -> str:
    """The likeliest wording that is not a step already, favouring the feedback's own words."""
    present = [_stems(step.text) for step in script.steps]

    def merit(wording: tuple[str, float]) -> tuple[bool, float]:
        text, likelihood = wording
        return _stems(text) not in present, likelihood + _GROUNDING_BONUS * grounding(
            text, feedback
        )

    usable = [wording for wording in wordings if _stems(wording[0])]
    return max(usable, key=merit)[0] if usable else feedback.strip()
