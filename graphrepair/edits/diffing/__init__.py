"""The patch that turns one script into another."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from graphrepair.edits.base import Patch
from graphrepair.edits.diffing.planner import plan
from graphrepair.edits.diffing.single import single_edit
from graphrepair.errors import LimitError
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.script import Script
from graphrepair.script.text import composed


def diff(a: ScriptLike, b: ScriptLike) -> Patch:
    """A short patch with `a.apply(patch) == b`: one edit whenever one suffices.

    It restores texts and order, not ids or attributes.

    >>> from graphrepair import Script
    >>> print(diff(Script(["dry", "wash", "fold"]), Script(["wash", "dry", "fold"])))
    reorder step 1 and step 2
    """
    source, target = _composed(as_script(a)), _composed(as_script(b))
    with suppress(LimitError):  # The planner is right without comparing scripts, if less short.
        if source == target:
            return Patch()
        if edit := single_edit(source, target):
            return Patch([edit])
    return plan(source, target)


def _composed(script: Script) -> Script:
    """How an accent is encoded is no difference, so it must not cost an edit."""
    if all(composed(step.text) == step.text for step in script.steps):
        return script
    steps = tuple(replace(step, text=composed(step.text)) for step in script.steps)
    return script._with(steps, script.edges)
