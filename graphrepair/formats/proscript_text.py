"""proScript's flat text: `step0: a; step1: b; step0 -> step1`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise

from graphrepair.errors import ParseError
from graphrepair.limits import most, past_limit
from graphrepair.script.outline import Outline
from graphrepair.script.script import Script

_CLAUSE_START = re.compile(r"(?:\A|[;\n])[^\S\n]*+(?=step[0-9]++\s*+(?::|->))", re.IGNORECASE)
_STEP = re.compile(r"(step[0-9]+)\s*:(.*)", re.DOTALL | re.IGNORECASE)
_EDGES = re.compile(r"step[0-9]++(?:\s*+->\s*+step[0-9]++)++", re.IGNORECASE)
_STEP_LINE = re.compile(r"^step[0-9]++:", re.MULTILINE | re.IGNORECASE)


def looks_like_proscript_text(text: str) -> bool:
    # "step1: a" on each line, with no edge anywhere, is a list and so a chain.
    text = text.strip()
    if _CLAUSE_START.match(text):
        return "\n" not in text or bool(_EDGES.search(text))
    return bool(_STEP_LINE.search(text) and _EDGES.search(text))  # With words above: an error.


def read_proscript_text(text: str, outline: Outline | None = None) -> Outline:
    """Read steps and edges, into `outline` if the steps are known already."""
    outline = Outline() if outline is None else outline
    edges: list[tuple[str, str]] = []
    limit = most("edges")
    for offset, clause in _clauses(text):
        if step := _STEP.fullmatch(clause):
            outline.add_step(step[1].lower(), step[2].strip())
        elif _EDGES.fullmatch(clause):
            if len(edges) + clause.count("->") > limit:
                raise past_limit("edges", "this script has")
            edges += pairwise(name.strip().lower() for name in clause.split("->"))
        else:
            raise ParseError("this edge is broken", text, offset, ["'step0 -> step1'"])
    for source, target in edges:
        outline.add_edge(source, target)
    return outline


def _clauses(text: str) -> Iterator[tuple[int, str]]:
    starts = _CLAUSE_START.finditer(text)
    first = next(starts, None)
    if text[: first.start() if first else None].strip():
        raise ParseError("this is not proScript text", text, 0, ["'step0: ...'"])
    if first is None:
        return
    for start, following in pairwise(chain([first], starts, [None])):
        assert start is not None
        # A ";" that ends a line separates, like any other.
        clause = text[start.end() : following.start() if following else None].rstrip()
        ends_line = following is None or following[0].startswith("\n")
        yield start.end(), clause.removesuffix(";").rstrip() if ends_line else clause


def flat_text(texts: Mapping[int, str], edges: Iterable[tuple[int, int]]) -> str:
    clauses = [f"step{number}: {text}" for number, text in texts.items()]
    return "; ".join(clauses + [f"step{source} -> step{target}" for source, target in edges])


def write_proscript_text(script: Script) -> str:
    number = {step.id: step.number for step in script.steps}
    edges = sorted((number[source], number[target]) for source, target in script.edges)
    return flat_text({step.number: step.text for step in script.steps}, edges) + "\n"
