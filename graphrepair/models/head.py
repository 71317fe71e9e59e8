"""The small network that scores choices from one vector a step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

_WIDTH = 192
_DROPOUT = 0.1


class Choice(NamedTuple):
    """A kind, two steps by index or `NO_STEP`, and features of their place in the order."""

    kind: int
    first: int
    second: int
    features: Sequence[float]


class Head(nn.Module):
    """`families` has a number for each kind. Kinds with the same number share what they learn."""

    def __init__(self, size: int, families: Sequence[int], feature_count: int) -> None:
        super().__init__()
        self._kind_count = len(families)
        self._family_column = self._kind_count + torch.tensor(families)
        columns = self._kind_count + max(families) + 1
        self.norm = nn.LayerNorm(size)
        self.dropout = nn.Dropout(_DROPOUT)
        self.no_step = nn.Parameter(torch.zeros(1, size))
        self.as_first = nn.Linear(size, _WIDTH)
        self.as_second = nn.Linear(size, _WIDTH)
        self.as_either = nn.Linear(size, _WIDTH)
        self.as_feedback = nn.Linear(size, _WIDTH)
        self.features = nn.Linear(feature_count + 2, _WIDTH)
        self.kind = nn.Parameter(torch.zeros(self._kind_count, _WIDTH))
        self.joint_score = nn.Linear(_WIDTH, columns)
        self.step_score = nn.Linear(size, 2 * columns)
        self.feedback_score = nn.Linear(size, columns)
        self.feature_score = nn.Linear(feature_count + 2, columns)
        for scorer in (self.step_score, self.feedback_score, self.feature_score):
            nn.init.zeros_(scorer.weight)

    def forward(
        self, steps: Tensor, echoes: Tensor, feedback: Tensor, choices: Sequence[Choice]
    ) -> Tensor:
        kind, first, second, features = map(torch.tensor, zip(*choices, strict=True))
        # NO_STEP is -1, so it indexes the rows added here.
        steps = torch.cat([self.dropout(self.norm(steps)), self.no_step])
        echoes = torch.cat([echoes, echoes.new_zeros(1)])
        feedback = self.dropout(self.norm(feedback))
        features = 3 * torch.column_stack([features, echoes[first], echoes[second]])
        either = self.as_either(steps)
        joint = (
            self.as_first(steps)[first]
            + self.as_second(steps)[second]
            + either[first] * either[second]
            + self.as_feedback(feedback)
            + self.features(features)
            + self.kind[kind]
        )
        as_first, as_second = self.step_score(steps).chunk(2, dim=1)
        # Halved, since two columns of each of these wide layers add up and learn fast.
        direct = (as_first[first] + as_second[second] + self.feedback_score(feedback)) / 2
        scores: Tensor = (
            self.joint_score(nn.functional.gelu(joint)) + self.feature_score(features) + direct
        )
        return scores.gather(1, torch.column_stack([kind, self._family_column[kind]])).sum(1)
