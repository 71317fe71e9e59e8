"""Which step a phrase of English means, when that is beyond doubt."""

from __future__ import annotations

import re

from graphrepair.script.script import Script
from graphrepair.script.text import fold

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBER_WORDS = {
    word: number
    for words in (_CARDINALS, _ORDINALS)
    for number, word in enumerate(words.split(), 1)
}
_BY_NUMBER = re.compile(
    r"(?:the )?(?:steps? ?)?(?:number |no\. ?|#)?"
    r"(?:(?P<digits>[0-9]{1,9})(?:st|nd|rd|th)?|(?P<word>[a-z]+))(?: steps?| one)?"
)
_FUNCTION_WORD = re.compile(
    "a|an|and|at|for|from|in|into|is|it|of|on|one|or|the[my]?|to|with|your?"
)
_FILLERS = {"step", "we", "i", "can", "some"}
_ENDING = re.compile(r"(?<=\w\w)(?:ing|ed|es|s|e)$")


class Unclear(Exception):
    """The words do not settle it, so a model must."""


def content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", fold(text)) if not _FUNCTION_WORD.fullmatch(word)]


def _stems(text: str) -> list[str]:
    """Crude, but the same for "chop", "chops" and "chopping"."""
    words = (_ENDING.sub("", word) for word in content_words(text) if word not in _FILLERS)
    return [re.sub(r"(\w)\1$", r"\1", word) for word in words]


def mentioned_step(phrase: str, script: Script) -> int:
    """A number, or words that are all one step's and begin as it does. Else raises Unclear."""
    phrase = fold(phrase).strip("\"'“”‘’")
    found = [step.number for step in script if fold(step.text) == phrase]
    if not found and (match := _BY_NUMBER.fullmatch(phrase)):
        if match["word"] in ("last", "final") and script.steps:
            return script.steps[-1].number
        if match["word"] == "first" and script.steps:
            return script.steps[0].number
        if match["digits"] or match["word"] in _NUMBER_WORDS:
            return script.step(int(match["digits"] or _NUMBER_WORDS[match["word"]])).number
    if not found and (stems := _stems(phrase)):
        steps = ((step.number, _stems(step.text)) for step in script)
        found = [n for n, own in steps if own[:1] == stems[:1] and set(stems) <= set(own)]
    if len(found) != 1:
        raise Unclear
    return found[0]
