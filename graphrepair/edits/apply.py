"""Applying edits, in whichever form they come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

from graphrepair.edits.base import Edit, Patch
from graphrepair.edits.draft import Draft
from graphrepair.edits.parser import parse_patch
from graphrepair.errors import EditError, UsageError
from graphrepair.script.networkx_graphs import ScriptLike, as_script, like_input
from graphrepair.script.script import Script

if TYPE_CHECKING:
    import networkx as nx

EditLike: TypeAlias = Edit | Patch | str | Mapping[str, Any] | Sequence["EditLike"]


class Outcome(NamedTuple):
    patch: Patch  # With its steps resolved to numbers.
    draft: Draft


def as_patch(edit: EditLike, script: Script) -> Patch:
    if isinstance(edit, Patch):
        return edit
    if isinstance(edit, Edit):
        return Patch([edit])
    if isinstance(edit, str):
        return parse_patch(edit, on=script)
    if isinstance(edit, Mapping):
        return Patch([Edit.from_json(edit)])
    if isinstance(edit, list | tuple):
        return Patch(one for part in edit for one in as_patch(part, script))
    raise UsageError(f"expected an edit, a patch or their text, not {edit!r}")


def run(script: Script, edit: EditLike) -> Outcome:
    patch, draft = as_patch(edit, script), Draft(script)
    resolved = []
    for position, one in enumerate(patch, 1):
        try:
            resolved.append(one._resolved(draft.number))
            resolved[-1]._apply(draft)
        except EditError as error:
            which = f" (edit {position} of {len(patch)})" if len(patch) > 1 else ""
            raise EditError(f"cannot {one}{which}: {error.message}") from None
    return Outcome(Patch(resolved), draft)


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
