"""Whether two edits are the same edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from graphrepair.edits.apply import EditLike, Outcome, run
from graphrepair.edits.matching import Matches, TextMatcher
from graphrepair.edits.reasons import difference
from graphrepair.edits.sameness import same_structure, text_pairings
from graphrepair.errors import UsageError
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.text import fold, quote

Level = Literal["exact", "structural", "semantic"]


@dataclass(frozen=True)
class Verdict:
    """True or false. `level` is the strictest level that holds, and None when false."""

    level: Level | None
    reason: str

    def __bool__(self) -> bool:
        return self.level is not None

    def __str__(self) -> str:
        answer = f"equivalent ({self.level})" if self else "not equivalent"
        return f"{answer}: {self.reason}"


def equivalent(
    a: EditLike,
    b: EditLike,
    *,
    on: ScriptLike,
    level: Level | None = None,
    matcher: TextMatcher | None = None,
) -> Verdict:
    """Compare two edits or patches on one script. Raises if either does not apply.

    `level` is the loosest that counts: "structural", or "semantic" when there is a `matcher`.

    >>> from graphrepair import Script
    >>> script = Script(["get in", "drive", "get out"])
    >>> equivalent("insert 'park' before 3", "insert 'park' after 2", on=script).level
    'structural'
    """
    if level not in (None, *get_args(Level)):
        raise UsageError(f"unknown level {level!r}; choose from {', '.join(get_args(Level))}")
    if level == "semantic" and matcher is None:
        raise UsageError("the semantic level needs a matcher, such as gr.ParaphraseMatcher()")
    script = as_script(on)
    first, second = run(script, a), run(script, b)
    if first.patch == second.patch:
        return Verdict("exact", f"both are: {first.patch or 'no change'}")
    if level == "exact":
        return Verdict(None, f"the first is: {first.patch}; the second is: {second.patch}")
    if same_structure(first, second):
        return Verdict("structural", "both give the same steps in the same order")
    if matcher is not None and level != "structural":
        return _by_meaning(first, second, Matches(matcher))
    return Verdict(None, difference(first.draft, second.draft))


def _by_meaning(first: Outcome, second: Outcome, matches: Matches) -> Verdict:
    pairings = list(text_pairings(first, second))
    if not pairings:
        return Verdict(None, difference(first.draft, second.draft))
    matches.prepare(pair for pairing in pairings for pair in pairing)
    best = max(pairings, key=lambda pairing: sum(pair in matches for pair in pairing))
    for one, other in best:
        if (one, other) not in matches:
            return Verdict(None, f"{quote(one)} and {quote(other)} are different actions")
    reworded = [
        f"{quote(one)} means {quote(other)}" for one, other in best if fold(one) != fold(other)
    ]
    return Verdict("semantic", f"both give the same order, and {', and '.join(reworded)}")
