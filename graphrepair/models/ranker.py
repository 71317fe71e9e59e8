"""The network that scores a script's legal edits against a sentence of feedback."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from graphrepair.models.pretrained import add_adapter, load_pretrained
from graphrepair.models.windows import NO_STEP, Window, windows

_HEAD_WIDTH = 192
_DROPOUT = 0.1


class Choice(NamedTuple):
    """An edit as the network sees it: a kind, two steps by index or `NO_STEP`, and features."""

    kind: int
    first: int
    second: int
    features: Sequence[float]


@dataclass(frozen=True)
class Question:
    windows: list[Window]
    step_count: int
    choices: Sequence[Choice]


class Ranker(nn.Module):
    """An adapted encoder gives one vector a step, and a small head scores each choice."""

    def __init__(self, encoder: str, rank: int, kind_count: int, feature_count: int) -> None:
        super().__init__()
        self.encoder, self.tokenizer = load_pretrained(AutoModel, encoder)
        add_adapter(self.encoder, rank)
        # The encoder's own dropout takes a quarter of the training time on a CPU.
        self.encoder.eval()
        self.echo = nn.Parameter(torch.zeros(self.encoder.get_input_embeddings().embedding_dim))
        self.head = _Head(self.encoder.config.hidden_size, kind_count, feature_count)

    def question(self, feedback: str, texts: Sequence[str], choices: Sequence[Choice]) -> Question:
        return Question(windows(self.tokenizer, feedback, texts), len(texts), choices)

    def forward(self, questions: Sequence[Question]) -> list[Tensor]:
        """For each question, the log probability of each of its choices."""
        rows = iter(self._encode([window for each in questions for window in each.windows]))
        answers = []
        for question in questions:
            tokens = torch.cat([next(rows)[: len(window)] for window in question.windows])
            answers.append(self.head(*_pool(question, tokens), question.choices).log_softmax(0))
        return answers

    def loss(self, examples: Sequence[tuple[Question, list[int]]]) -> Tensor:
        """Any acceptable choice counts, so their probabilities are summed."""
        answers = self([question for question, _ in examples])
        return -torch.stack(
            [
                answer[acceptable].logsumexp(0)
                for answer, (_, acceptable) in zip(answers, examples, strict=True)
            ]
        ).mean()

    @torch.inference_mode()
    def probabilities(self, question: Question) -> list[float]:
        probabilities: list[float] = self([question])[0].exp().tolist()
        return probabilities

    def _encode(self, batch: list[Window]) -> Tensor:
        def padded(rows: Sequence[Sequence[int]]) -> Tensor:
            return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

        inputs = {name: padded([each.inputs[name] for each in batch]) for name in batch[0].inputs}
        embedded = self.encoder.get_input_embeddings()(inputs.pop("input_ids"))
        embedded = embedded + padded([each.echoed for each in batch]).unsqueeze(-1) * self.echo
        hidden: Tensor = self.encoder(inputs_embeds=embedded, **inputs).last_hidden_state
        return hidden


def _pool(question: Question, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Each step's mean vector, the share of it that the feedback echoes, and the feedback's."""
    owner = torch.tensor([step for window in question.windows for step in window.step_of_token])
    echoed = torch.tensor([flag for window in question.windows for flag in window.echoed])
    belongs = (owner == torch.arange(question.step_count).unsqueeze(1)).float()
    weights = belongs / belongs.sum(1, keepdim=True).clamp(min=1)
    return weights @ tokens, weights @ echoed.float(), tokens[owner == NO_STEP].mean(0)


class _Head(nn.Module):
    def __init__(self, size: int, kind_count: int, feature_count: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.dropout = nn.Dropout(_DROPOUT)
        self.no_step = nn.Parameter(torch.zeros(1, size))
        self.as_first = nn.Linear(size, _HEAD_WIDTH)
        self.as_second = nn.Linear(size, _HEAD_WIDTH)
        self.as_either = nn.Linear(size, _HEAD_WIDTH)
        self.as_feedback = nn.Linear(size, _HEAD_WIDTH)
        self.features = nn.Linear(feature_count + 2, _HEAD_WIDTH)
        self.kind = nn.Parameter(torch.zeros(kind_count, _HEAD_WIDTH))
        self.joint_score = nn.Linear(_HEAD_WIDTH, kind_count)
        self.step_score = nn.Linear(size, 2 * kind_count)
        self.feature_score = nn.Linear(feature_count + 2, kind_count)

    def forward(
        self, steps: Tensor, echoes: Tensor, feedback: Tensor, choices: Sequence[Choice]
    ) -> Tensor:
        kind, first, second, features = map(torch.tensor, zip(*choices, strict=True))
        # NO_STEP is -1, so it indexes the rows added here.
        steps = torch.cat([self.dropout(self.norm(steps)), self.no_step])
        echoes = torch.cat([echoes, echoes.new_zeros(1)])
        features = 3 * torch.column_stack([features, echoes[first], echoes[second]])
        either = self.as_either(steps)
        joint = (
            self.as_first(steps)[first]
            + self.as_second(steps)[second]
            + either[first] * either[second]
            + self.as_feedback(self.dropout(self.norm(feedback)))
            + self.features(features)
            + self.kind[kind]
        )
        as_first, as_second = self.step_score(steps).chunk(2, dim=1)
        by_kind: Tensor = (
            self.joint_score(nn.functional.gelu(joint))
            + self.feature_score(features)
            + as_first[first]
            + as_second[second]
        )
        return by_kind.gather(1, kind.unsqueeze(1)).squeeze(1)
