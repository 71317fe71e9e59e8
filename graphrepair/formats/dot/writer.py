"""Writing a script as DOT."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count

from graphrepair.formats.dot.layout import NUMBER_PREFIX, DotLayout
from graphrepair.formats.dot.strings import (
    can_spell,
    drawn_text,
    is_record,
    label_for,
    printable,
    spell,
)
from graphrepair.script.numbering import implied_numbers, made_up_id
from graphrepair.script.parts import Attributes, Cluster, Step, StepId, fold_clusters
from graphrepair.script.script import Script
from graphrepair.script.text import composed


class DotView:
    """A script's node names and attributes in DOT's terms."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.layout = script._layout if isinstance(script._layout, DotLayout) else DotLayout()
        self.name = printable(self.layout.name or "")
        self.names = _node_names(script)
        self.numbered = self.layout.numbered_labels or not self._numbers_are_implied()

    def _numbers_are_implied(self) -> bool:
        steps, names = self.script.steps, self.names
        edges = [(names[source], names[target]) for source, target in self.script.edges]
        implied = implied_numbers(list(names.values()), edges)
        texts_look_numbered = all(NUMBER_PREFIX.match(step.text) for step in steps)
        return not texts_look_numbered and all(implied[names[s.id]] == s.number for s in steps)

    def graph_attrs(self) -> Attributes:
        attrs = {name: value for name, value in self.script.attrs.items() if name != "charset"}
        label, goal = attrs.get("label", ""), self.script.goal or ""
        drawn = drawn_text(printable(label), graph=self.name) if isinstance(label, str) else None
        return attrs if drawn == goal else {**attrs, "goal": label_for(goal)}

    def node_attrs(self, step: Step) -> Attributes:
        name, defaults = self.names[step.id], self.layout.node_defaults
        record = is_record(step.attrs if "shape" in step.attrs else defaults)
        text = f"{step.number}. {step.text}" if self.numbered else step.text
        label = printable(self.layout.labels.get(step.id, r"\N"))
        # Graphviz keeps names that start with "%" for itself, and would draw another.
        if drawn_text(label, name, self.name, record) != text or name.startswith("%"):
            label = label_for(text, record)
        attrs = _beyond(step.attrs, defaults)
        if "label" in attrs:  # From a graph that kept its texts under another name.
            attrs["label_"] = attrs.pop("label")
        return attrs if label == r"\N" else {"label": label, **attrs}

    def edges(self) -> Iterator[tuple[str, str, Attributes]]:
        for (source, target), merged in self.script.edges.items():
            each: Sequence[Attributes] = (merged,)
            if parallel := self.layout.parallel_edges.get((source, target)):
                as_read = {name: value for attrs in parallel for name, value in attrs.items()}
                each = parallel if merged == as_read else each
            for attrs in each:
                own = _beyond(attrs, self.layout.edge_defaults) if attrs else attrs
                yield self.names[source], self.names[target], own


def _node_names(script: Script) -> dict[StepId, str]:
    """Each id's own spelling, unless DOT cannot spell it or two ids share it."""
    spellings = {str(step.id) for step in script.steps}
    spare = (name for name in map(made_up_id, count(1)) if name not in spellings)
    names: dict[StepId, str] = {}
    taken = set()
    for step in script.steps:
        name = str(step.id)
        names[step.id] = name if can_spell(name) and composed(name) not in taken else next(spare)
        taken.add(composed(name))
    return names


def _beyond(attrs: Attributes, defaults: Attributes) -> dict[str, object]:
    return {
        name: value
        for name, value in attrs.items()
        if name not in defaults or spell(defaults[name]) != spell(value)
    }


def write_dot(script: Script) -> str:
    view = DotView(script)
    layout = view.layout
    lines = list(_assignments(view.graph_attrs()))
    for target, defaults in (("node", layout.node_defaults), ("edge", layout.edge_defaults)):
        if defaults:
            lines.append(statement(target, defaults))
    spelled = {name: spell(name) for name in view.names.values()}
    lines += [statement(spelled[view.names[step.id]], view.node_attrs(step)) for step in script]
    lines += chain(*fold_clusters(script.clusters, partial(_subgraph, view)))
    lines += [
        statement(f"{spelled[source]} -> {spelled[target]}", attrs)
        for source, target, attrs in view.edges()
    ]
    keyword = "strict digraph" if layout.strict else "digraph"
    return "\n".join(block(keyword, layout.name, lines)) + "\n"


def _subgraph(view: DotView, cluster: Cluster, inner: list[list[str]]) -> list[str]:
    lines = [*_assignments(cluster.attrs), *(f"{spell(view.names[s])};" for s in cluster.steps)]
    return block("subgraph", cluster.name, [*lines, *chain(*inner)])


def block(keyword: str, name: str | None, lines: list[str]) -> list[str]:
    head = keyword if name is None else f"{keyword} {spell(name)}"
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]


def _assignments(attrs: Attributes) -> Iterator[str]:
    return (f"{spell(name)}={spell(value)};" for name, value in attrs.items())


def statement(subject: str, attrs: Attributes) -> str:
    if not attrs:
        return f"{subject};"
    listed = ", ".join([f"{spell(name)}={spell(value)}" for name, value in attrs.items()])
    return f"{subject} [{listed}];"
