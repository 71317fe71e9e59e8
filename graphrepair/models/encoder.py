"""A pretrained encoder with an adapter on its upper layers."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from graphrepair.errors import ModelError
from graphrepair.models.pretrained import add_adapter, load_pretrained
from graphrepair.models.windows import Window

_FROZEN_SHARE = 1 / 3  # No gradient flows through the lowest layers, which saves their time.


class Encoder(nn.Module):
    def __init__(self, name: str, rank: int) -> None:
        super().__init__()
        self.model, self.tokenizer = load_pretrained(AutoModel, name)
        # The model's own dropout takes a quarter of the training time on a CPU.
        self.model.eval().requires_grad_(False)
        layers = _layers(self.model, name)
        self._adapted = layers[int(len(layers) * _FROZEN_SHARE) :]
        for layer in self._adapted:
            add_adapter(layer, rank)
        for module in self.model.modules():
            if hasattr(module, "pos_ebd_size"):
                module.register_forward_pre_hook(_drop_unused_distances, with_kwargs=True)
        self.size: int = self.model.config.hidden_size
        self.echo = nn.Parameter(torch.zeros(self.size))
        self._one_at_a_time = threading.Lock()  # The hooks hold state.

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """A vector for each token, where tokens that the other side echoes carry a mark."""
        inputs = {
            name: _padded([each.inputs[name] for each in windows]) for name in windows[0].inputs
        }
        marks = _padded([each.echoed for each in windows]).unsqueeze(-1) * self.echo

        def add_marks(_: nn.Module, arguments: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            return (arguments[0] + marks, *arguments[1:])

        with self._one_at_a_time, self._adapted[0].register_forward_pre_hook(add_marks):
            hidden: Tensor = self.model(**inputs).last_hidden_state
        return hidden


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _layers(model: Any, name: str) -> list[nn.Module]:
    if not model.config.is_encoder_decoder:
        for module in model.modules():
            if isinstance(module, nn.ModuleList) and len(module) == model.config.num_hidden_layers:
                return list(module)
    raise ModelError(f"{name!r} is not an encoder with one stack of layers, as BERT is")


def _drop_unused_distances(
    attention: Any, arguments: tuple[Tensor, ...], options: dict[str, Any]
) -> tuple[tuple[Tensor, ...], dict[str, Any]]:
    """DeBERTa projects all 512 relative distances in every layer; a script spans few of them.

    The result is the same, in half the time.
    """
    distances = options["rel_embeddings"]
    middle = len(distances) // 2
    span = attention.pos_ebd_size = min(arguments[0].shape[1], middle)
    return arguments, {**options, "rel_embeddings": distances[middle - span : middle + span]}
