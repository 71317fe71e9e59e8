"""Applying edits, in whichever form they come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.draft import Draft
from graphrepair.edits.parser import parse_patch
from graphrepair.errors import EditError, UsageError
from graphrepair.limits import enforce
from graphrepair.script.networkx_graphs import ScriptLike, as_script, like_input
from graphrepair.script.script import Script
from graphrepair.script.trees import fold_trees

if TYPE_CHECKING:
    import networkx as nx

EditLike: TypeAlias = Edit | Patch | str | Mapping[str, Any] | Sequence["EditLike"]


class Outcome(NamedTuple):
    patch: Patch  # With its steps resolved to numbers.
    draft: Draft


def _edits_in(edit: EditLike, script: Script) -> Sequence[Edit]:
    if isinstance(edit, Edit):
        return (edit,)
    if isinstance(edit, str):
        return parse_patch(edit, on=script).edits
    if isinstance(edit, Patch):
        return edit.edits
    if isinstance(edit, Mapping):
        return (Edit.from_json(edit),)
    if not isinstance(edit, list | tuple):
        raise UsageError(f"expected an edit, a patch or their text, not {edit!r}")
    edits: list[Edit] = []

    def collect(part: EditLike, _: object) -> None:
        if not isinstance(part, list | tuple):
            edits.extend(_edits_in(part, script))
            enforce("patch_edits", len(edits), "this patch has")

    fold_trees(edit, lambda part: part if isinstance(part, list | tuple) else (), collect)
    return edits


def run(script: Script, edit: EditLike) -> Outcome:
    edits, draft = _edits_in(edit, script), Draft(script)
    return Outcome(Patch(_apply_all(edits, draft)), draft)


def drafted(script: Script, edit: EditLike) -> Draft:
    """`run`, for a caller that needs only the result."""
    edits, draft = _edits_in(edit, script), Draft(script)
    _apply_all(edits, draft)
    return draft


def _apply_all(edits: Sequence[Edit], draft: Draft) -> list[Edit]:
    """Returns the edits with their steps resolved to numbers."""
    resolved = []
    for position, one in enumerate(edits, 1):
        try:
            by_number = all(type(name) is int and name in draft.steps for name in one.steps)
            resolved.append(one if by_number else one._resolved(draft.number))
            resolved[-1]._apply(draft)
        except EditError as error:
            which = f" (edit {position} of {len(edits)})" if len(edits) > 1 else ""
            raise EditError(f"cannot {one}{which}: {error.message}") from None
    return resolved


@overload
def apply(script: Script, edit: EditLike, *, text: str = ...) -> Script: ...
@overload
def apply(script: nx.DiGraph[Any], edit: EditLike, *, text: str = ...) -> nx.DiGraph[Any]: ...
def apply(script: ScriptLike, edit: EditLike, *, text: str = "label") -> ScriptLike:
    """Apply an edit to a Script or a DiGraph, and return a new one of the same type.

    A node's text is its attribute `text`, else `str(key)`.

    >>> import networkx as nx
    >>> list(apply(nx.DiGraph([("wash", "sing"), ("sing", "dry")]), "remove 'sing'").edges)
    [('wash', 'dry')]
    """
    result = as_script(script, text).apply(edit)
    return result if isinstance(script, Script) else like_input(result, script, text)
