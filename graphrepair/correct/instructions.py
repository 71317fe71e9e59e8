"""Feedback that is itself an instruction. Rules read it, and only when they are sure."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from graphrepair.correct.mentions import Unclear, mentioned_step
from graphrepair.edits.apply import run
from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.kinds import Insert, Move, Order, Remove, Reorder, Reword, Unorder
from graphrepair.edits.locations import After, Before, End, Start
from graphrepair.errors import EditError, LimitError, ParseError
from graphrepair.script.script import Script

_LONGEST = 400  # The rules try every way to cut a sentence.
_COURTESIES = re.compile(
    r"^(?:(?:please|just|kindly|(?:can|could) you|you (?:should|must|need to|have to)|"
    r"make sure (?:to|you)|always),? )+|(?:,? (?:please|thanks|instead))?[.!]*$",
    re.IGNORECASE,
)
_REQUEST = re.compile("(?:can|could) you ", re.IGNORECASE)
_SIDE = r"(?:right |just |directly )?(?P<side>before|after|ahead of)"
_ADD = r"(?:add|insert)(?: an?(?: new)? step(?: to|:)?)? (?P<text>.+?)"
_MUST = r"(?:should|must|has to|needs to)"
_EITHER_ORDER = r"(?:in (?:any|either) order|in parallel|at the same time)"


class _Sentence:
    """A rule's match. Asking it for a step that it does not clearly name raises Unclear."""

    def __init__(self, match: re.Match[str], script: Script) -> None:
        self._match, self.script = match, script

    def step(self, group: str) -> int:
        return mentioned_step(self._match[group], self.script)

    @property
    def text(self) -> str:
        text = self._match["text"]
        if quoted := re.fullmatch("[\"'“‘](.+)[\"'”’]", text):
            return quoted[1]
        # In "add the salt before step 3", the verb belongs to the step.
        if re.match("(?i)add|insert", self._match[0]) and " step" not in self._lead:
            raise Unclear
        return text

    @property
    def _lead(self) -> str:
        return self._match[0][: self._match.start("text")]

    @property
    def describes(self) -> bool:
        """As "you pour before you boil" does, which tells of the fault and wants the opposite."""
        return bool(re.match(r"(?i)(?:you|they|we|i|\w{2,}[^e\W]ed) ", self._match["a"]))

    @property
    def is_after(self) -> bool:
        return self._match["side"].lower() == "after"

    def beside(self, group: str) -> After | Before:
        return (After if self.is_after else Before)(self.step(group))


def _precede(said: _Sentence) -> Edit | Patch:
    first, second = said.step("a"), said.step("b")
    if first == second or said.describes:
        raise Unclear
    if said.is_after:
        first, second = second, first
    if said.script.precedes(first, second):
        return Patch()
    if said.script.precedes(second, first):
        return Reorder(*sorted((first, second)))
    return Order(first, second)


def _free(said: _Sentence) -> Edit | Patch:
    one, other = said.step("a"), said.step("b")
    ordered = said.script.precedes(one, other) or said.script.precedes(other, one)
    return Unorder(one, other) if ordered else Patch()


def _exchange(said: _Sentence) -> Edit:
    return Reorder(said.step("a"), said.step("b"))


def _remove(said: _Sentence) -> Edit:
    return Remove(said.step("a"))


_RULES: dict[str, Callable[[_Sentence], Edit | Patch]] = {
    r"(?:remove|delete|drop|skip|omit|cut|get rid of|(?:take|leave|cut) out) (?P<a>.+)": _remove,
    r"(?:take|leave) (?P<a>.+) out": _remove,
    rf"(?P<a>.+) (?:is(?:n't| not) (?:needed|necessary)|is (?:unnecessary|redundant|not required)"
    rf"|(?:can|{_MUST}) (?:go|be (?:removed|deleted|dropped)))": _remove,
    r"(?:swap|switch|exchange|flip|reverse|reorder)(?: the order of)? (?P<a>.+?) (?:and|with|&) "
    r"(?P<b>.+?)(?: around)?": _exchange,
    rf"(?P<a>.+?) and (?P<b>.+) (?:are (?:swapped|reversed|backwards|in the wrong order)"
    rf"|(?:{_MUST}|need to) be (?:swapped|switched))": _exchange,
    rf"(?:do )?(?P<a>.+?) and (?P<b>.+?) (?:can (?:be done|happen|go|run) )?{_EITHER_ORDER}": _free,
    rf"move (?P<a>.+?) (?:to )?{_SIDE} (?P<b>.+)": lambda s: Move(s.step("a"), s.beside("b")),
    r"move (?P<a>.+) to the (?:end|bottom)": lambda s: Move(s.step("a"), End()),
    r"move (?P<a>.+) to the (?:start|beginning|top|front)": lambda s: Move(s.step("a"), Start()),
    rf"{_ADD} {_SIDE} (?P<b>.+)": lambda s: Insert(s.text, s.beside("b")),
    rf"{_SIDE} (?P<b>.+?),? {_ADD}": lambda s: Insert(s.text, s.beside("b")),
    rf"{_ADD} (?:at|to) the end": lambda s: Insert(s.text, End()),
    rf"{_ADD} (?:at|to) the (?:start|beginning)": lambda s: Insert(s.text, Start()),
    r"(?:change|rename|reword|replace) (?P<a>.+?) (?:to|with|as) (?P<text>[\"'“‘].+)": (
        lambda s: Reword(s.step("a"), s.text)
    ),
    rf"(?P<a>.+?),? {_SIDE} (?P<b>.+)": _precede,
    rf"(?:do|put) (?P<a>.+?) {_SIDE} (?P<b>.+)": _precede,
    rf"(?P<a>.+?) {_MUST} (?:come|go|happen|be done|be) {_SIDE} (?P<b>.+)": _precede,
    rf"{_SIDE} (?P<b>.+?), (?P<a>.+)": _precede,
}


def as_instruction(script: Script, feedback: str) -> Patch | None:
    """The edits that `feedback` spells out: none if the script obeys it, None if it is unclear.

    A clear instruction that does not fit the script raises EditError.

    >>> print(as_instruction(Script(["pour water", "boil water"]), "Boil it before you pour it"))
    reorder step 1 and step 2
    """
    with suppress(ParseError, EditError, LimitError):
        patch = run(script, feedback).patch
        writes_text = any(isinstance(edit, Insert | Reword) for edit in patch)
        if patch and (not writes_text or set("\"'“‘[") & set(feedback)):
            return patch
    sentence = " ".join(feedback.split())
    if _REQUEST.match(sentence):
        sentence = sentence.removesuffix("?")
    if len(sentence) > _LONGEST or sentence.endswith("?"):
        return None
    sentence = _COURTESIES.sub("", sentence)
    for pattern, build in _RULES.items():
        if match := re.fullmatch(pattern, sentence, re.IGNORECASE):
            with suppress(Unclear):
                return run(script, build(_Sentence(match, script))).patch
    return None
