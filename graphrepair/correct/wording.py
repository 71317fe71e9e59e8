"""What the writer is asked for an inserted step, and which of its answers is used."""

from __future__ import annotations

from collections.abc import Iterable

from graphrepair.correct.candidates import UNWRITTEN, Candidate
from graphrepair.correct.mentions import content_words
from graphrepair.script.script import Script

_STEM_LETTERS = 4
_GROUNDING_BONUS = 0.5


def prompt(script: Script, feedback: str | None, place: Candidate) -> str:
    before, after = (
        script._sequence[slot].text if slot >= 0 else "nothing"
        for slot in (place.first, place.second)
    )
    goal = f"Goal: {script.goal}. " if script.goal else ""
    hint = f"Feedback: {feedback} " if feedback else ""
    return f"{goal}Between: {before}. And: {after}. {hint}The missing step is to"


def grounding(text: str, feedback: str) -> float:
    """The share of the text's content words that the feedback also uses."""
    ours, theirs = ({word[:_STEM_LETTERS] for word in content_words(t)} for t in (text, feedback))
    return len(ours & theirs) / max(len(ours), 1)


def is_new(text: str, script: Script) -> bool:
    """Whether `text` says something that no single step says."""
    words = set(content_words(text))
    return bool(words) and not any(words.issubset(content_words(step.text)) for step in script)


def best_wording(wordings: Iterable[tuple[str, float]], script: Script, feedback: str) -> str:
    """The likeliest wording that is not a step already, favouring the feedback's own words."""

    def merit(wording: tuple[str, float]) -> tuple[bool, float]:
        text, likelihood = wording
        return is_new(text, script), likelihood + _GROUNDING_BONUS * grounding(text, feedback)

    usable = [wording for wording in wordings if content_words(wording[0])]
    return max(usable, key=merit)[0] if usable else feedback.strip() or UNWRITTEN
