"""The actions that a sentence of English feedback asks for, as imperatives. Needs the model extra.

Feedback often spells the missing step out, and a small generator then does worse than a copy.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from lemminflect import getAllLemmas

_MOST_WORDS = 8
_ADVERBS = r"(?:(?:also|first|always|still|actually|really|even|ever|just) )*"
_MUST = r"(?:(?:have|has|had|needs?|ought|got) to|should|must)"
_PERSON = r"(?:i|you|he|she|we|they|one|people|(?:a|the|this) person)"
_OMITTED = rf"(?:(?:^|{_PERSON} )never|(?:did|ha[sd]|have)(?:n't| not)|nobody|forg[eo]ts? to)"
_NOT_DONE = r"(?:(?:is|are|was|were)(?:n't| not| never)|never (?:gets?|got)|ha(?:s|ve)n't been)"

# "The oven was never preheated", "Fruit should be washed".
_PASSIVE = re.compile(
    rf"(?P<object>.+?) (?:{_MUST} {_ADVERBS}be|{_NOT_DONE}) {_ADVERBS}(?P<verb>\w+)(?P<rest>.*)"
)
# "You have to pay", "Nobody checked the logs", "without logging in", "until you pay".
_ACTIVE = re.compile(
    rf"\b(?:{_MUST}|{_OMITTED}|(?:n't|never) tells? you to|remember to|without|"
    rf"(?:until|unless) (?:you|they)(?:'ve| have)?) {_ADVERBS}(?=(?P<verb>\w+)(?P<rest>.*))"
)
# "Save your work".
_COMMAND = re.compile(r"(?:(?:always|please|first) )?(?P<verb>\w+)(?P<rest>(?: .*)?)")
# "You need a ticket", "without toothpaste".
_LACK = re.compile(rf"\b(?:needs?|without)(?! to | you | {_ADVERBS}\w+ing\b)(?P<thing> .+)")

_CLAUSE_BREAK = re.compile(
    r"[,;:!?()\"]|\.(?!\d)|\b(?:before|after|if|so|because|when|while|since|but|then|in order)\b"
)
_PHRASE_END = re.compile(
    r" (?:and|or|as|first|yet|until|unless|without|you|they|we|which|who|where)\b"
    r"| to(?= (?P<next>\w+) \w)"
)
_COMMAND_GOES_ON = re.compile(
    r"$| (?:the|a|an|your|some|all|it|them|up|down|on|off|out|in|for|away|back)\b"
)
_STATEMENT = re.compile(r"\b(?:is|are|was|were|has|have|does|can|will|would|should|must|needs?)\b")
_PARTICLE = re.compile(r" (?:up|down|on|off|out|in|away|back)$")
# A phrase that does not stand on its own is left to the generator, which sees the script.
_VAGUE = re.compile(
    r"\b(?:(?:some|any|no|every)(?:thing|where|one|body)|things?|what|there|not|it|them|one)\b"
    r"|\b(?:for|that|to|of|with|at|get|go|say|make|put|take)$"
)
_NOT_ACTIONS = {"be", "have", "do", "need", "want", "know", "happen", "come", "exist", "can"}


def imperatives(feedback: str) -> Iterator[str]:
    """Likeliest first. Each may still be a step that the script has already.

    >>> list(imperatives("The oven was never preheated, and you need a tin"))
    ['preheat the oven', 'get a tin']
    """
    text = " ".join(feedback.lower().replace("’", "'").split())
    clauses = [clause.strip() for clause in _CLAUSE_BREAK.split(text) if clause.strip()]
    found = [phrase for clause in clauses for phrase in _stated(clause)]
    found += [phrase for clause in clauses[:1] for phrase in _commanded(clause)]
    found += [phrase for clause in clauses for phrase in _lacked(clause)]
    return (each for each in found if len(each.split()) <= _MOST_WORDS and not _VAGUE.search(each))


def _action(word: str) -> str | None:
    """The base form of a verb that can name a step."""
    lemmas = getAllLemmas(word, "VERB").get("VERB", ())
    return next((lemma for lemma in lemmas if lemma not in _NOT_ACTIONS), None)


def _trimmed(rest: str) -> str:
    for end in _PHRASE_END.finditer(rest):
        # "go to the shop" has a place after "to"; "get a key to open it" has a purpose.
        if end["next"] is None or _action(end["next"]) == end["next"]:
            return rest[: end.start()]
    return rest


def _stated(clause: str) -> Iterator[str]:
    passive = _PASSIVE.fullmatch(clause)
    if passive is None:
        for match in _ACTIVE.finditer(clause):
            is_noun = match[0].startswith("without") and not match["verb"].endswith("ing")
            if not is_noun and (verb := _action(match["verb"])):
                yield verb + _trimmed(match["rest"])
    elif (verb := _action(passive["verb"])) and not _STATEMENT.search(passive["object"]):
        thing = "" if re.fullmatch(_PERSON, passive["object"]) else f" {passive['object']}"
        rest = _trimmed(passive["rest"])
        # "are plugged in" puts the particle before the object; "is put on the shelf" does not.
        yield verb + (rest + thing if _PARTICLE.fullmatch(rest) else thing + rest)


def _commanded(clause: str) -> Iterator[str]:
    match = _COMMAND.fullmatch(clause)
    if match is None or _action(match["verb"]) != match["verb"]:
        return
    if _COMMAND_GOES_ON.match(match["rest"]) and not _STATEMENT.search(match["rest"]):
        yield match["verb"] + _trimmed(match["rest"])


def _lacked(clause: str) -> Iterator[str]:
    if match := _LACK.search(clause):
        yield "get" + _trimmed(match["thing"])
