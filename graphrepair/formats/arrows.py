"""The `arrows` format of Interscript: `a -> b; b -> c`. A step is known by its text."""

from __future__ import annotations

import re
from itertools import pairwise

from graphrepair.errors import ParseError
from graphrepair.script.numbering import made_up_id
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script

_CLAUSE = re.compile(r"[^;\n]*[^;\s][^;\n]*")


def looks_like_arrows(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        return "->" in text or ";" in text
    return "->" in text and 2 * sum("->" in line or line[-1] == ";" for line in lines) > len(lines)


def read_arrows(text: str) -> Outline:
    outline = Outline(made_up_ids=True)
    ids: dict[str, str] = {}
    for clause in _CLAUSE.finditer(text):
        steps = [step.strip() for step in clause[0].split("->")]
        if not all(steps):
            raise ParseError("an arrow needs a step on each side", text, clause.start())
        for step in steps:
            if step not in ids:
                ids[step] = made_up_id(len(ids) + 1)
                outline.add_step(ids[step], step)
        for source, target in pairwise(steps):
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
