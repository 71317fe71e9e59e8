"""What a reader found, before it is known to be a script: it may hold cycles and loose ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from graphrepair.errors import InvalidScriptError
from graphrepair.limits import enforce, most, past_limit
from graphrepair.script.numbering import made_up_id
from graphrepair.script.order import topological
from graphrepair.script.parts import NO_ATTRIBUTES, Attributes, Cluster, Edge, StepId
from graphrepair.script.text import quote

_MOST_FAULTS = 1000


@dataclass
class Outline:
    goal: str | None = None
    texts: dict[StepId, str] = field(default_factory=dict)
    step_attrs: dict[StepId, Attributes] = field(default_factory=dict)
    numbers: dict[StepId, int] = field(default_factory=dict)  # Of every step, or of none.
    edges: dict[Edge, Attributes] = field(default_factory=dict)
    attrs: Attributes = field(default_factory=dict)
    clusters: tuple[Cluster, ...] = ()
    made_up_ids: bool = False
    layout: object = None  # Whatever the same format's writer needs to restore the file's look.
    reader_faults: list[str] = field(default_factory=list)
    _most_steps: int = field(default_factory=lambda: most("steps"), repr=False)
    _most_edges: int = field(default_factory=lambda: most("edges"), repr=False)

    @classmethod
    def of_texts(cls, texts: Iterable[str], goal: str | None = None) -> Outline:
        """Steps numbered by position, with no edges yet."""
        outline = cls(goal, made_up_ids=True)
        for number, text in enumerate(texts, 1):
            outline.add_step(made_up_id(number), text, number=number)
        return outline

    def add_step(
        self,
        step_id: StepId,
        text: str,
        attrs: Attributes = NO_ATTRIBUTES,
        number: int | None = None,
    ) -> None:
        if len(self.texts) >= self._most_steps:
            raise past_limit("steps", "this script has")
        if step_id in self.texts:
            self.add_fault(f"two steps have the id {quote(str(step_id))}")
        self.texts[step_id] = text
        if attrs:
            self.step_attrs[step_id] = attrs
        if number is not None:
            self.numbers[step_id] = number

    def add_edge(self, source: StepId, target: StepId, attrs: Attributes = NO_ATTRIBUTES) -> None:
        """Add an edge between steps that are already there; a repeated edge counts once."""
        if len(self.edges) >= self._most_edges and (source, target) not in self.edges:
            raise past_limit("edges", "this script has")
        if source not in self.texts or target not in self.texts:
            unknown = target if source in self.texts else source
            self.add_fault(f"the edge {source} -> {target} names the unknown step {unknown}")
        elif isinstance(known := self.edges.get((source, target)), dict):
            known.update(attrs)
        else:
            self.edges[source, target] = dict(attrs) if attrs else NO_ATTRIBUTES

    def add_fault(self, fault: str) -> None:
        self.reader_faults.append(fault)
        if len(self.reader_faults) >= _MOST_FAULTS:
            raise InvalidScriptError(*self.reader_faults, "too many faults to read on")

    def chain(self) -> None:
        for source, target in pairwise(self.texts):
            self.add_edge(source, target)

    def check_size(self) -> None:
        enforce("steps", len(self.texts), "this script has")
        enforce("edges", len(self.edges), "this script has")
        longest = max(map(len, [self.goal or "", *self.texts.values()]))
        enforce("text_length", longest, "a step or the goal has")

    def faults(self) -> list[str]:
        """Every reason why this is not a script. Raises `LimitError` if it is too large."""
        self.check_size()
        repeated = [n for n, count in Counter(self.numbers.values()).items() if count > 1]
        return [
            *self.reader_faults,
            *(f"the step number {number} is repeated" for number in repeated),
            *(
                "cycle: " + " -> ".join(quote(self.texts[step]) for step in [*cycle, cycle[0]])
                for cycle in self._cycles()
            ),
        ]

    def _cycles(self) -> Iterator[list[StepId]]:
        """One cycle from each tangle: listing all cycles would take exponential time."""
        ids = list(self.texts)
        slot = {step_id: index for index, step_id in enumerate(ids)}
        edges = [(slot[source], slot[target]) for source, target in self.edges]
        if len(topological(len(ids), edges)) == len(ids):
            return
        import networkx as nx  # Slow to import, and sound scripts never need it.

        graph: nx.DiGraph[int] = nx.DiGraph(edges)
        yield from ([ids[node]] for node in sorted(nx.nodes_with_selfloops(graph)))
        graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        for tangle in sorted(nx.strongly_connected_components(graph), key=min):
            if len(tangle) > 1:
                cycle = nx.find_cycle(graph.subgraph(tangle), min(tangle))
                yield [ids[edge[0]] for edge in cycle]
