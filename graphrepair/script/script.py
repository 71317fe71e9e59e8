"""The `Script` value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graphrepair.errors import InvalidScriptError, MissingDependencyError
from graphrepair.script.isomorphism import Shape, isomorphic
from graphrepair.script.numbering import Numbering, numbers_in_ids, positions
from graphrepair.script.order import Order, topological
from graphrepair.script.outline import Outline
from graphrepair.script.parts import (
    Attributes,
    Cluster,
    Edge,
    FrozenMap,
    Step,
    StepId,
    freeze,
    restricted,
)
from graphrepair.script.text import composed

if TYPE_CHECKING:
    import networkx as nx
    import pydot

    from graphrepair.edits.apply import EditLike
    from graphrepair.edits.references import StepName

_MOST_DRAWN_UNASKED = 1000  # Steps and edges. Graphviz can take minutes over more.


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Script:
    """A goal and a partial order of steps. Immutable.

    `steps` is a list of texts, which `edges` name by position from 1, or a mapping from ids to
    texts, which `edges` name by id. Without `edges` the steps form a chain.

    >>> tea = Script(["boil water", "get a cup", "pour"], [(1, 3), (2, 3)], goal="make tea")
    >>> tea.precedes("boil water", "pour"), tea.precedes(1, 2)
    (True, False)

    `==` and `hash` see step texts and order only, so equal scripts may number steps differently.
    """

    goal: str | None
    steps: tuple[Step, ...]  # By number.
    edges: Mapping[Edge, Attributes]  # (id, id) to attributes, like a networkx edge view.
    attrs: Attributes
    clusters: tuple[Cluster, ...]
    _numbering: Numbering
    _made_up_ids: bool
    _layout: object

    def __init__(
        self,
        steps: Iterable[str] | Mapping[Any, str] = (),
        edges: Iterable[tuple[Any, Any]] | None = None,
        *,
        goal: str | None = None,
    ) -> None:
        self._fill(_outline_of_arguments(steps, edges, goal))

    @classmethod
    def _from_outline(cls, outline: Outline) -> Script:
        script = cls.__new__(cls)
        script._fill(outline)
        return script

    def _fill(self, outline: Outline) -> None:
        if faults := outline.faults():
            raise InvalidScriptError(*faults)
        ids = list(outline.texts)
        by_ids = None if outline.numbers else numbers_in_ids(ids)
        numbers = outline.numbers or by_ids or positions(ids, outline.edges)
        self.__dict__.update(
            goal=outline.goal,
            steps=tuple(
                Step(key, outline.texts[key], numbers[key], freeze(outline.step_attrs.get(key)))
                for key in sorted(ids, key=numbers.__getitem__)
            ),
            edges=FrozenMap((edge, freeze(attrs)) for edge, attrs in outline.edges.items()),
            attrs=freeze(outline.attrs),
            clusters=outline.clusters,
            _numbering=Numbering.IDS if by_ids else Numbering.POSITIONS,
            _made_up_ids=outline.made_up_ids,
            _layout=outline.layout,
        )

    def _outline(self) -> Outline:
        """Its steps and edges, for code that also takes graphs which are not scripts."""
        return Outline(
            self.goal, {step.id: step.text for step in self.steps}, edges=dict(self.edges)
        )

    def _with(self, steps: tuple[Step, ...], edges: Mapping[Edge, Attributes]) -> Script:
        """This script with other steps and edges, which the caller knows to be sound."""
        clusters = self.clusters and restricted(self.clusters, {step.id for step in steps})
        script = Script.__new__(Script)
        script.__dict__.update(
            goal=self.goal,
            steps=steps,
            edges=FrozenMap(edges.items()),
            attrs=self.attrs,
            clusters=clusters,
            _numbering=self._numbering,
            _made_up_ids=self._made_up_ids,
            _layout=self._layout,
        )
        return script

    @cached_property
    def _sequence(self) -> tuple[Step, ...]:
        """The steps in a workable order, by number at ties. A step's index here is its slot."""
        index = {step.id: position for position, step in enumerate(self.steps)}
        edges = [(index[source], index[target]) for source, target in self.edges]
        return tuple(self.steps[position] for position in topological(len(self.steps), edges))

    @cached_property
    def _slots(self) -> Mapping[StepId, int]:
        return {step.id: slot for slot, step in enumerate(self._sequence)}

    @cached_property
    def _by_number(self) -> dict[int, Step]:
        return {step.number: step for step in self.steps}

    @cached_property
    def _slots_by_number(self) -> dict[int, int]:
        return {step.number: slot for slot, step in enumerate(self._sequence)}

    @cached_property
    def _links(self) -> dict[tuple[int, int], Edge]:
        """Each edge, under the slots of its ends."""
        slots = self._slots
        return {(slots[edge[0]], slots[edge[1]]): edge for edge in self.edges}

    @cached_property
    def _order(self) -> Order:
        return Order.from_edges(len(self.steps), list(self._links))

    @cached_property
    def _redundant_links(self) -> list[tuple[int, int]]:
        earlier, later = self._order.earlier, self._order.later
        return [(first, last) for first, last in self._links if later[first] & earlier[last]]

    @cached_property
    def _shape(self) -> Shape:
        texts = {slot: composed(step.text) for slot, step in enumerate(self._sequence)}
        return Shape(texts, self._order)

    def step(self, name: StepName) -> Step:
        """The step with this number or text, found as an edit would find it."""
        from graphrepair.edits.references import find_step

        return find_step(name, self._by_number)

    def precedes(self, first: StepName, second: StepName) -> bool:
        """Whether a path leads from `first` to `second`."""
        slots = self._slots
        return self._order.precedes(slots[self.step(first).id], slots[self.step(second).id])

    def apply(self, edit: EditLike) -> Script:
        """The result of an `Edit`, a `Patch`, or their text. Raises `EditError` if it is refused.

        >>> print(Script(["dry", "wash"]).apply("reorder step 1 and step 2"))
        1. wash
        2. dry
        """
        from graphrepair.edits.apply import drafted

        return drafted(self, edit).finish()

    def to_networkx(self, *, text: str = "label") -> nx.DiGraph[Any]:
        """A new DiGraph keyed by step id, with each step's text in the attribute `text`."""
        from graphrepair.script.networkx_graphs import to_networkx

        return to_networkx(self, text)

    @classmethod
    def from_networkx(cls, graph: nx.DiGraph[Any], *, text: str = "label") -> Script:
        """Read a DiGraph. A node without the attribute `text` has `str(key)` as its text."""
        from graphrepair.script.networkx_graphs import read_networkx

        return cls._from_outline(read_networkx(graph, text))

    def to_pydot(self) -> pydot.Dot:
        from graphrepair.formats.pydot_graphs import to_pydot

        return to_pydot(self)

    @classmethod
    def from_pydot(cls, graph: pydot.Graph) -> Script:
        from graphrepair.formats.pydot_graphs import read_pydot

        return cls._from_outline(read_pydot(graph))

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Script):
            return NotImplemented
        return isomorphic(self._shape, other._shape)

    def __hash__(self) -> int:
        return hash(frozenset(self._shape.profile().items()))

    def __repr__(self) -> str:
        steps: object
        if self._numbering is Numbering.IDS:
            steps, edges = {step.id: step.text for step in self.steps}, list(self.edges)
        else:
            position = {step.id: index for index, step in enumerate(self.steps, 1)}
            steps = [step.text for step in self.steps]
            edges = [(position[source], position[target]) for source, target in self.edges]
        goal = "" if self.goal is None else f", goal={self.goal!r}"
        return f"Script({steps!r}, {edges!r}{goal})"

    def __str__(self) -> str:
        from graphrepair.formats.lists import write_list

        return write_list(self).rstrip("\n")

    def _repr_svg_(self) -> str | None:
        from graphrepair.formats.drawing import draw

        if len(self.steps) + len(self.edges) > _MOST_DRAWN_UNASKED:
            return None
        try:
            return draw(self).decode()
        except MissingDependencyError:
            return None  # A notebook then shows the text.


def _outline_of_arguments(
    steps: Iterable[str] | Mapping[Any, str],
    edges: Iterable[tuple[Any, Any]] | None,
    goal: str | None,
) -> Outline:
    if isinstance(steps, str) or not isinstance(steps, Iterable):
        raise InvalidScriptError("steps must be a list of texts; gr.loads() reads a script's text")
    if isinstance(steps, Mapping):
        outline, id_of = Outline(goal, dict(steps)), {}
    else:
        outline = Outline.of_texts(steps, goal)
        id_of = {number: step_id for step_id, number in outline.numbers.items()}
    if odd := [text for text in outline.texts.values() if not isinstance(text, str)]:
        raise InvalidScriptError(*(f"a step's text must be a str, not {text!r}" for text in odd))
    if goal is not None and not isinstance(goal, str):
        raise InvalidScriptError(f"the goal must be a str, not {goal!r}")
    if edges is None:
        outline.chain()
    for edge in edges or ():
        if not isinstance(edge, tuple | list) or len(edge) != 2:
            raise InvalidScriptError(f"an edge must be a pair of steps, not {edge!r}")
        outline.add_edge(id_of.get(edge[0], edge[0]), id_of.get(edge[1], edge[1]))
    return outline
