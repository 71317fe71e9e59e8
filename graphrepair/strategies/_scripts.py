"""Strategies for step texts and scripts."""

from __future__ import annotations

from string import ascii_lowercase
from typing import Literal

from hypothesis import strategies as st

from graphrepair.errors import UsageError
from graphrepair.script.script import Script

Shape = Literal["any", "chain", "branching"]

# Few, so that scripts often repeat one, exactly or once folded.
_EVERYDAY = ("stir", "wait", "Stir.", "boil water", "wash hands")
_AWKWARD = (
    "salt and pepper",
    "look at the map before you go",
    "adjust the chair's position",
    'press "start", then wait',
    "step 2",
    "3",
    "1. mix",
    "rest (after 2)",
    "pot -> sink; drain",
    "open C:\\new\\",
    "sign\nand date",
    " padded ",
    "node",
    "<b>salt</b> &amp; oil",
    "[END]",
    "saute\u0301 the jalapeño 🌶",
    "it’s ⟨done⟩",
)
_FARTHEST_EDGE = 5


def step_texts() -> st.SearchStrategy[str]:
    """Everyday texts, texts that trip parsers and writers, and any other Unicode. Never blank."""
    anything = st.builds(
        "{}{}{}".format, st.text(max_size=4), st.sampled_from("xyz"), st.text(max_size=4)
    )
    return st.sampled_from(_EVERYDAY) | st.sampled_from(_AWKWARD) | anything


def scripts(
    *,
    min_size: int = 0,
    max_size: int = 8,
    shape: Shape = "any",
    texts: st.SearchStrategy[str] | None = None,
    unique_texts: bool = False,
) -> st.SearchStrategy[Script]:
    """Scripts of every numbering, with forks, joins, redundant edges and repeated texts.

    A "branching" script has at least two unordered steps. With `unique_texts`, a text that would
    repeat gets a suffix. Scripts shrink towards a short chain of "a", "b", "c".
    """
    if shape not in ("any", "chain", "branching"):
        raise UsageError(f"unknown shape {shape!r}; choose 'any', 'chain' or 'branching'")
    min_size = max(min_size, 2) if shape == "branching" else min_size
    if not 0 <= min_size <= max_size:
        raise UsageError(f"no {shape} script has from {min_size} to {max_size} steps")
    # A step says how far back its predecessors are, so any step can be deleted while shrinking.
    follows_previous = st.just(frozenset({1}))
    reaches_back = st.frozensets(st.integers(1, _FARTHEST_EDGE), max_size=3)
    links = follows_previous if shape == "chain" else follows_previous | reaches_back
    steps = st.tuples(st.none() | step_texts() if texts is None else texts, links)
    return _scripts(st.lists(steps, min_size=min_size, max_size=max_size), shape, unique_texts)


@st.composite
def _scripts(
    draw: st.DrawFn,
    step_lists: st.SearchStrategy[list[tuple[str | None, frozenset[int]]]],
    shape: Shape,
    unique_texts: bool,
) -> Script:
    steps = draw(step_lists)
    texts: list[str] = []
    for index, (drawn, _) in enumerate(steps):
        text = ascii_lowercase[index % 26] * (index // 26 + 1) if drawn is None else drawn
        while unique_texts and text in texts:
            text += " again"
        texts.append(text)
    edges = [
        (index - distance, index)
        for index, (_, distances) in enumerate(steps)
        for distance in sorted(distances)
        if distance <= index
    ]
    if shape == "branching":
        loose = draw(st.integers(1, len(steps) - 1))
        edges = [edge for edge in edges if edge != (loose - 1, loose)]

    numbers = list(range(1, len(steps) + 1))
    if draw(st.booleans()):
        numbers = draw(st.permutations(numbers))
    numbered = sorted(zip(numbers, texts, strict=True))
    pairs = [(numbers[source], numbers[target]) for source, target in edges]
    goal = draw(st.none() | step_texts())
    match draw(st.sampled_from(["positions", "integers", "stepN"])):
        case "integers":
            return Script(dict(numbered), pairs, goal=goal)
        case "stepN":
            named = [(f"step{source - 1}", f"step{target - 1}") for source, target in pairs]
            return Script({f"step{n - 1}": text for n, text in numbered}, named, goal=goal)
    return Script([text for _, text in numbered], pairs, goal=goal)
