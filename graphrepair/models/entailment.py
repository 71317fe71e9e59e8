"""An entailment model, adapted to say whether two steps name one action."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from graphrepair.errors import LimitError
from graphrepair.models.folder import WEIGHTS
from graphrepair.models.pretrained import add_adapter, load_pretrained, load_trained

ADAPTER = WEIGHTS / "matcher.safetensors"
_RANK = 4
_BATCH_SIZE = 32
_MOST_TOKENS = 512


class Entailment(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.model, self.tokenizer = load_pretrained(AutoModelForSequenceClassification, name)
        add_adapter(self.model, _RANK)
        self.model.eval()  # No dropout: see Ranker.
        self.entails = self.model.config.label2id["entailment"]

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """The log odds that the first step of each pair entails the second."""
        # The base model knows sentences, not imperatives.
        first, second = ([f"I {text}." for text in side] for side in zip(*pairs, strict=True))
        inputs = self.tokenizer(first, second, padding=True, return_tensors="pt", verbose=False)
        if (length := inputs.input_ids.shape[1]) > _MOST_TOKENS:
            raise LimitError(f"two steps have {length} tokens; the matcher reads {_MOST_TOKENS}")
        logits: Tensor = self.model(**inputs).logits
        others = torch.arange(logits.shape[1]) != self.entails
        return logits[:, self.entails] - logits[:, others].logsumexp(1)

    def loss(self, examples: Sequence[tuple[str, str, bool]]) -> Tensor:
        """Paraphrases should pass in both directions, and near misses in neither."""
        pairs = [pair for one, other, _ in examples for pair in ((one, other), (other, one))]
        labels = torch.tensor([float(same) for *_, same in examples]).repeat_interleave(2)
        return nn.functional.binary_cross_entropy_with_logits(self(pairs), labels)

    @torch.inference_mode()
    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        by_length = sorted(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))
        found: dict[tuple[str, str], float] = {}
        for start in range(0, len(pairs), _BATCH_SIZE):
            batch = by_length[start : start + _BATCH_SIZE]
            found.update(zip(batch, self(batch).sigmoid().tolist(), strict=True))
        return [found[pair] for pair in pairs]


def load_entailment(name: str) -> Entailment:
    return load_trained(Entailment(name), ADAPTER)
