"""proScript's flat text: `step0: a; step1: b; step0 -> step1`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from graphrepair.errors import ParseError
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script

_CLAUSE_START = re.compile(r"(?:\A|[;\n])\s*(?=step[0-9]+\s*(?::|->))")
_STEP = re.compile(r"(step[0-9]+)\s*:(.*)", re.DOTALL)
_EDGES = re.compile(r"step[0-9]+(\s*->\s*step[0-9]+)+")


def looks_like_proscript_text(text: str) -> bool:
    # "step1: a" on each line, with no edge anywhere, is a list and so a chain.
    text = text.strip()
    return bool(_CLAUSE_START.match(text)) and ("\n" not in text or bool(_EDGES.search(text)))


def read_proscript_text(text: str, outline: Outline | None = None) -> Outline:
    """Read steps and edges, into `outline` if the steps are known already."""
    outline = Outline() if outline is None else outline
    starts = list(_CLAUSE_START.finditer(text))
    if text.strip() and (not starts or starts[0].start()):
        raise ParseError("this is not proScript text", text, 0, ["'step0: ...'"])
    ends = [start.start() for start in starts[1:]] + [len(text.rstrip().removesuffix(";"))]
    edges = []
    for start, end in zip(starts, ends, strict=False):
        clause = text[start.end() : end].strip()
        if step := _STEP.fullmatch(clause):
            outline.add_step(step[1], step[2].strip())
        elif _EDGES.fullmatch(clause.removesuffix(";")):
            edges += list(pairwise(re.findall("step[0-9]+", clause)))
        else:
            raise ParseError("this edge is broken", text, start.end(), ["'step0 -> step1'"])
    for source, target in edges:
        outline.add_edge(source, target)
    return outline


def flat_text(texts: Mapping[int, str], edges: Iterable[tuple[int, int]]) -> str:
    clauses = [f"step{number}: {text}" for number, text in texts.items()]
    return "; ".join(clauses + [f"step{source} -> step{target}" for source, target in edges])


def write_proscript_text(script: Script) -> str:
    number = {step.id: step.number for step in script.steps}
    edges = sorted((number[source], number[target]) for source, target in script.edges)
    return flat_text({step.number: step.text for step in script.steps}, edges) + "\n"
