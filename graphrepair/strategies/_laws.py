"""Testing someone else's implementation of the edits against ours."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import hypothesis
import networkx as nx
from hypothesis import strategies as st

from graphrepair.edits.base import Edit
from graphrepair.edits.diffing import diff
from graphrepair.edits.kinds import chosen_kinds
from graphrepair.errors import InvalidScriptError, UsageError
from graphrepair.script.script import Script
from graphrepair.strategies import _scripts
from graphrepair.strategies._edits import edits
from graphrepair.strategies._invalid import conflicting_edits

Apply: TypeAlias = Callable[["nx.DiGraph[Any]", Any], "nx.DiGraph[Any]"]
Refusal: TypeAlias = type[BaseException] | tuple[type[BaseException], ...]


def check_laws(
    apply: Apply,
    kinds: Iterable[str] | None = None,
    *,
    refuses: Refusal | None = ValueError,
    scripts: st.SearchStrategy[Script] | None = None,
    max_examples: int = 100,
    seed: int = 0,
) -> None:
    """Raise `AssertionError`, with a small example, unless `apply(graph, edit)` obeys the laws.

    The graph's node keys are its step numbers, its texts are in "label", and the edit names steps
    by number. `apply` must leave that graph as it was and return an acyclic one with the right
    texts and order. On an edit that the order forbids it must raise `refuses`; None waives that.
    Each kind is tried on `max_examples` scripts.
    """
    if not (chosen := chosen_kinds(kinds)):
        raise UsageError("there is nothing to check: kinds is empty")
    for kind in chosen:
        source = (
            _scripts.scripts(min_size=0 if kind == "insert" else 2) if scripts is None else scripts
        )
        test = hypothesis.given(_cases(source.map(_keyed_by_number), kind))(_laws(apply, refuses))
        settings = hypothesis.settings(
            max_examples=max_examples,
            deadline=None,
            database=None,
            report_multiple_bugs=False,
            suppress_health_check=[hypothesis.HealthCheck.too_slow],
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        )
        hypothesis.seed(seed)(settings(test))()


def _keyed_by_number(script: Script) -> Script:
    number = {step.id: step.number for step in script.steps}
    edges = [(number[source], number[target]) for source, target in script.edges]
    return Script({step.number: step.text for step in script.steps}, edges)


@st.composite
def _cases(
    draw: st.DrawFn, scripts: st.SearchStrategy[Script], kind: str
) -> tuple[Script, Edit, Edit | None]:
    script = draw(scripts)
    forbidden = conflicting_edits(script, kind)
    return script, draw(edits(script, [kind])), None if forbidden.is_empty else draw(forbidden)


def _laws(apply: Apply, refuses: Refusal | None) -> Callable[..., None]:
    def laws(case: tuple[Script, Edit, Edit | None]) -> None:
        script, legal, forbidden = case
        _check_applies(apply, script, legal)
        if forbidden and refuses:
            _check_refuses(apply, script, forbidden, refuses)

    return laws


def _broken(law: str, script: Script, edit: Edit) -> AssertionError:
    return AssertionError(f"{law}\n  edit:   {edit}\n  script: {script!r}")


def _check_applies(apply: Apply, script: Script, edit: Edit) -> None:
    graph = script.to_networkx()
    try:
        returned = apply(graph, edit)
    except Exception as error:
        raise _broken(f"a legal edit raised {error!r}", script, edit) from error
    _check_untouched(graph, script, edit)
    try:
        result = Script.from_networkx(returned)
    except (InvalidScriptError, UsageError) as error:
        raise _broken(f"the result is not a script: {error}", script, edit) from None
    if result != (expected := script.apply(edit)):
        law = f"the result has the wrong steps or order: {result!r} needs: {diff(result, expected)}"
        raise _broken(law, script, edit)


def _check_refuses(apply: Apply, script: Script, edit: Edit, refuses: Refusal) -> None:
    graph = script.to_networkx()
    try:
        returned = apply(graph, edit)
    except refuses:
        _check_untouched(graph, script, edit)
        return
    except Exception as error:
        raise _broken(f"a refusal must raise {refuses}, not {error!r}", script, edit) from error
    cyclic = isinstance(returned, nx.DiGraph) and not nx.is_directed_acyclic_graph(returned)
    outcome = "made a cycle" if cyclic else "was applied"
    raise _broken(f"an edit that must be refused {outcome}", script, edit)


def _check_untouched(graph: nx.DiGraph[Any], script: Script, edit: Edit) -> None:
    if not nx.utils.graphs_equal(graph, script.to_networkx()):
        raise _broken("the input graph was changed", script, edit)
