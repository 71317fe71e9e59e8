"""The training loop that the ranker and the writer share."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from transformers import get_linear_schedule_with_warmup

Example = TypeVar("Example")

_BATCH_SIZE = 8
_BATCHES_A_POOL = 16
_WARM_UP_SHARE = 0.06


def fit(
    module: torch.nn.Module,
    examples: Sequence[Example],
    loss_of: Callable[[list[Example]], torch.Tensor],
    *,
    length_of: Callable[[Example], int],
    epochs: int,
    learning_rate: float,
    seed: int,
    report: Callable[[int, int, float], None],
) -> None:
    """Train the unfrozen parameters. `report` gets batches done, batches in all, and the loss."""
    shuffler = random.Random(seed)
    batches = [batch for _ in range(epochs) for batch in _batches(examples, length_of, shuffler)]
    parameters = [value for value in module.parameters() if value.requires_grad]
    optimizer = torch.optim.AdamW(parameters, lr=learning_rate)
    schedule = get_linear_schedule_with_warmup(
        optimizer, int(_WARM_UP_SHARE * len(batches)), len(batches)
    )
    for done, batch in enumerate(batches, 1):
        loss = loss_of(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        report(done, len(batches), loss.item())


def _batches(
    examples: Sequence[Example], length_of: Callable[[Example], int], shuffler: random.Random
) -> list[list[Example]]:
    """Shuffled batches of similar length, since padding costs as much as text."""
    shuffled = shuffler.sample(examples, len(examples))
    pool_size = _BATCH_SIZE * _BATCHES_A_POOL
    batches = []
    for start in range(0, len(shuffled), pool_size):
        pool = sorted(shuffled[start : start + pool_size], key=length_of)
        batches += [pool[at : at + _BATCH_SIZE] for at in range(0, len(pool), _BATCH_SIZE)]
    shuffler.shuffle(batches)
    return batches
