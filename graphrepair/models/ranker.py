"""The network that scores a script's legal edits against a sentence of feedback."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from graphrepair.models.encoder import Encoder
from graphrepair.models.head import Choice, Head
from graphrepair.models.windows import NO_STEP, Window, windows

_TEMPERATURES = [2 ** (step / 16) for step in range(-16, 33)]
_FEWEST_TO_CALIBRATE = 30
_WINDOWS_AT_ONCE = 8


@dataclass(frozen=True)
class Question:
    windows: list[Window]
    step_count: int
    choices: Sequence[Choice]


Answered = tuple[Question, list[int]]  # With the indices of its acceptable choices.


class Ranker(nn.Module):
    """An adapted encoder gives one vector a step, and a small head scores each choice."""

    def __init__(
        self, encoder: str, rank: int, families: Sequence[int], feature_count: int
    ) -> None:
        super().__init__()
        self.encoder = Encoder(encoder, rank)
        self.head = Head(self.encoder.size, families, feature_count)

    def question(
        self, feedback: str, clauses: Sequence[str], choices: Sequence[Choice]
    ) -> Question:
        return Question(windows(self.encoder.tokenizer, feedback, clauses), len(clauses), choices)

    def forward(self, questions: Sequence[Question]) -> list[Tensor]:
        """For each question, the logit of each of its choices."""
        waiting = [window for each in questions for window in each.windows]
        rows = (
            row
            for start in range(0, len(waiting), _WINDOWS_AT_ONCE)
            for row in self.encoder(waiting[start : start + _WINDOWS_AT_ONCE])
        )
        logits = []
        for question in questions:
            tokens = torch.cat([next(rows)[: len(window)] for window in question.windows])
            with torch.autocast("cpu", enabled=False):  # Logits need more than 8 bits.
                logits.append(self.head(*_pool(question, tokens.float()), question.choices))
        return logits

    def loss(self, examples: Sequence[Answered]) -> Tensor:
        return _loss(self([question for question, _ in examples]), examples)

    @torch.inference_mode()
    def probabilities(self, question: Question, temperature: float) -> list[float]:
        probabilities: list[float] = (self([question])[0] / temperature).softmax(0).tolist()
        return probabilities

    @torch.inference_mode()
    def best_temperature(self, unseen: Sequence[Answered]) -> float:
        """The divisor of the logits that makes them likeliest on examples not trained on."""
        if len(unseen) < _FEWEST_TO_CALIBRATE:
            return 1.0
        logits = [self([question])[0] for question, _ in unseen]
        best = min(_TEMPERATURES, key=lambda t: float(_loss([each / t for each in logits], unseen)))
        return round(best, 3)


def _loss(logits: Sequence[Tensor], examples: Sequence[Answered]) -> Tensor:
    """Any acceptable choice counts, so their probabilities are summed."""
    return torch.stack(
        [
            each.logsumexp(0) - each[acceptable].logsumexp(0)
            for each, (_, acceptable) in zip(logits, examples, strict=True)
        ]
    ).mean()


def _pool(question: Question, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Each step's mean vector, the share of it that the feedback echoes, and the feedback's."""
    owner = torch.tensor([step for window in question.windows for step in window.step_of_token])
    echoed = torch.tensor([flag for window in question.windows for flag in window.echoed])
    belongs = (owner == torch.arange(question.step_count).unsqueeze(1)).float()
    weights = belongs / belongs.sum(1, keepdim=True).clamp(min=1)
    return weights @ tokens, weights @ echoed.float(), tokens[owner == NO_STEP].mean(0)
