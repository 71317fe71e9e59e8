"""What a DOT file has beyond its script, kept so that writing it back loses nothing."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from graphrepair.script.parts import Attributes, Edge, StepId

NUMBER_PREFIX = re.compile(r"([0-9]{1,18})\. ")


@dataclass(frozen=True)
class DotLayout:
    name: str | None = None
    strict: bool = False
    numbered_labels: bool = False
    labels: Mapping[StepId, str] = field(default_factory=dict)  # As written, markup and all.
    node_defaults: Attributes = field(default_factory=dict)
    edge_defaults: Attributes = field(default_factory=dict)
    parallel_edges: Mapping[Edge, Sequence[Attributes]] = field(default_factory=dict)
