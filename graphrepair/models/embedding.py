"""Sentence vectors from a transformers encoder."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

from graphrepair.models.pretrained import load_pretrained

_BATCH_SIZE = 64


class MeanPooled:
    def __init__(self, name: str) -> None:
        self._model, self._tokenizer = load_pretrained(AutoModel, name)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A text's start stands for it when it is longer than the window; this only shortlists."""
        vectors = []
        for start in range(0, len(texts), _BATCH_SIZE):
            batch = list(texts[start : start + _BATCH_SIZE])
            inputs = self._tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            mask = inputs.attention_mask.unsqueeze(-1)
            vectors.append((self._model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))
        return torch.cat(vectors).numpy()
