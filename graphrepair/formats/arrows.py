"""The `arrows` format of Interscript: `a -> b; b -> c`. A step is known by its text."""

from __future__ import annotations

import re
from itertools import pairwise

from graphrepair.errors import ParseError, warn
from graphrepair.limits import most, past_limit
from graphrepair.script.numbering import made_up_id
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script
from graphrepair.script.text import composed, quote, straight_quotes

_CLAUSE = re.compile(r"[^;\s][^;\n]*+")
_ARROW = re.compile(r"[-–—]{1,2}>")  # Word processors turn hyphens into dashes.
_ARROW_SIGN = re.compile("[→⟶➔]")


def _arrow_of(text: str) -> re.Pattern[str]:
    return _ARROW if _ARROW.search(text) else _ARROW_SIGN


def has_arrow(text: str) -> bool:
    return _arrow_of(text).search(text) is not None


def looks_like_arrows(text: str) -> bool:
    if "\n" not in text.strip():
        return has_arrow(text) or ";" in text
    arrow = _arrow_of(text)
    lines = (line[0].rstrip() for line in re.finditer(r"\S.*", text))
    return (
        has_arrow(text)
        and sum(1 if arrow.search(line) or line[-1] == ";" else -1 for line in lines) > 0
    )


def read_arrows(text: str) -> Outline:
    outline, arrow, limit = Outline(made_up_ids=True), _arrow_of(text), most("edges")
    ids: dict[str, str] = {}
    for clause in _CLAUSE.finditer(text):
        steps = [step.strip() for step in arrow.split(clause[0], limit + 1)]
        if len(steps) > limit + 1:
            raise past_limit("edges", "this script has")
        if not all(steps):
            raise ParseError("an arrow needs a step on each side", text, clause.start())
        if not ids and len(steps) == 1 and text.startswith("\n", clause.end()) and has_arrow(text):
            warn(f"{quote(steps[0][:60])} is read as a step; remove that line if it is a title")
        keys = [straight_quotes(composed(step)) for step in steps]
        for key, step in zip(keys, steps, strict=True):
            if key not in ids:
                ids[key] = made_up_id(len(ids) + 1)
                outline.add_step(ids[key], step)
        for source, target in pairwise(keys):
            outline.add_edge(ids[source], ids[target])
    return outline


def write_arrows(script: Script) -> str:
    steps, slots = script._sequence, script._slots
    edges = sorted(((slots[a], slots[b]) for a, b in script.edges), key=lambda edge: edge[::-1])
    sources: dict[int, list[int]] = {slot: [] for slot in range(len(steps))}
    for source, target in edges:
        sources[target].append(source)
    # Steps are first named in their own order, which is how a reader numbers them.
    clauses = []
    for slot, step in enumerate(steps):
        clauses += [f"{steps[source].text} -> {step.text}" for source in sources[slot]]
        if not sources[slot] and slot not in sources.get(slot + 1, [])[:1]:
            clauses.append(step.text)
    return "; ".join(clauses) + "\n"
