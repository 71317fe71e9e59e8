"""Pictures of scripts, through Graphviz.

A picture has our own styling and none of the script's attributes, some of which (`image`,
`shapefile`, `href`) would make Graphviz read other files or put links in the output.
"""

from __future__ import annotations

import shutil
import subprocess
import textwrap
from collections.abc import Mapping
from itertools import chain, count

from graphrepair.errors import FormatError, MissingDependencyError
from graphrepair.formats.dot.strings import drawn_text, label_for
from graphrepair.formats.dot.writer import block, statement
from graphrepair.script.changes import changes
from graphrepair.script.networkx_graphs import ScriptLike, as_script
from graphrepair.script.parts import Attributes, Cluster, StepId, fold_clusters
from graphrepair.script.script import Script
from graphrepair.script.text import escape_unprintable

PICTURE_FORMATS = ("svg", "png")

_LINE_WIDTH = 32
_FONT = {"fontname": "Helvetica", "fontsize": 12}
_NODE = {"shape": "box", "style": "rounded,filled", "fillcolor": "#f6f8fa", **_FONT}
_ADDED = {"color": "#1a7f37", "fillcolor": "#dafbe1", "penwidth": 2}
_REWORDED = {"color": "#9a6700", "fillcolor": "#fff8c5", "penwidth": 2}
_DROPPED = {"color": "#cf222e", "fontcolor": "#cf222e", "style": "rounded,dashed"}
_ADDED_EDGE = {"color": "#1a7f37", "penwidth": 2}
_DROPPED_EDGE = {"color": "#cf222e", "style": "dashed"}


def draw(script: ScriptLike, format: str = "svg", *, before: ScriptLike | None = None) -> bytes:
    """An SVG or PNG picture. Given the script `before` an edit, the change is marked in colour."""
    if format not in PICTURE_FORMATS:
        raise FormatError(f"cannot draw as {format!r}; choose {' or '.join(PICTURE_FORMATS)}")
    script = as_script(script)
    return render(picture_source(script, script if before is None else as_script(before)), format)


def render(source: str, format: str) -> bytes:
    program = shutil.which("dot")
    if program is None:
        raise MissingDependencyError(
            "drawing needs Graphviz's `dot` program; install it with `apt install graphviz`, "
            "`brew install graphviz` or `winget install graphviz`"
        )
    done = subprocess.run([program, f"-T{format}"], input=source.encode(), capture_output=True)
    if done.returncode:
        raise FormatError(f"Graphviz failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def picture_source(script: Script, before: Script) -> str:
    change = changes(before, script)
    marks: dict[StepId, Attributes] = {step.id: _ADDED for step in change.added_steps}
    marks |= {step.id: _REWORDED for step, _ in change.reworded_steps}
    nodes = {
        step.id: {"label": _label(f"{step.number}. {step.text}"), **marks.get(step.id, {})}
        for step in script.steps
    }
    nodes |= {step.id: {"label": _label(step.text), **_DROPPED} for step in change.dropped_steps}
    names = {step_id: f"n{index}" for index, step_id in enumerate(nodes)}

    edges = {edge: _ADDED_EDGE if edge in change.added_edges else {} for edge in script.edges}
    for edge in change.dropped_edges:
        # A dropped edge shapes the layout only where it must hold a dropped step in place.
        edges[edge] = {**_DROPPED_EDGE, "constraint": not set(edge) <= script._slots.keys()}

    title = {"label": _label(script.goal or ""), "labelloc": "t", **_FONT}
    lines = [statement("graph", title), statement("node", _NODE)]
    lines += [statement(names[step_id], attrs) for step_id, attrs in nodes.items()]
    lines += _boxes(script.clusters, names)
    lines += [statement(f"{names[a]} -> {names[b]}", attrs) for (a, b), attrs in edges.items()]
    return "\n".join(block("digraph", "script", lines))


def _boxes(clusters: tuple[Cluster, ...], names: Mapping[StepId, str]) -> list[str]:
    numbers = count()

    def box(cluster: Cluster, boxes: list[list[str]]) -> list[str]:
        inner = list(chain(*boxes))
        if not (cluster.name and cluster.name.startswith("cluster")):
            return inner
        label = cluster.attrs.get("label")
        title = statement(
            "graph", {"label": _label(drawn_text(label) if isinstance(label, str) else "")}
        )
        members = [f"{names[step]};" for step in cluster.steps]
        return block("subgraph", f"cluster_{next(numbers)}", [title, *members, *inner])

    return list(chain(*fold_clusters(clusters, box)))


def _label(text: str) -> str:
    lines = (escape_unprintable(line) for line in text.split("\n"))
    return label_for("\n".join(textwrap.fill(line, _LINE_WIDTH) for line in lines))
