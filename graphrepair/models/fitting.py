"""The training loop that all our networks share."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import torch

from graphrepair.models.checkpoint import restore_checkpoint, save_checkpoint
from graphrepair.models.precision import mixed_precision

Example = TypeVar("Example")

_BATCH_SIZE = 8
_BATCHES_A_POOL = 32
_WARM_UP_SHARE = 0.04
_DECAY_SHARE = 0.6
_SECONDS_BETWEEN_CHECKPOINTS = 30


def fit(
    module: torch.nn.Module,
    epochs: Iterable[Sequence[Example]],
    loss_of: Callable[[list[Example]], torch.Tensor],
    *,
    length_of: Callable[[Example], int],
    learning_rate: float,
    seed: int,
    report: Callable[[int, int, float], None],
    checkpoint: Path | None = None,
) -> None:
    """Train the unfrozen parameters on each epoch's examples in turn.

    `report` gets batches done, batches in all, and the loss. A run that goes on from
    `checkpoint` ends with the weights of one that was never stopped.
    """
    shuffler = random.Random(seed)
    batches = [batch for examples in epochs for batch in _batches(examples, length_of, shuffler)]
    parameters = [value for value in module.parameters() if value.requires_grad]
    optimizer = torch.optim.AdamW(parameters, fused=True)
    start = restore_checkpoint(checkpoint, optimizer) if checkpoint else 0
    saved_at = -float("inf")
    with mixed_precision(module) as autocast:
        for done, batch in enumerate(batches[start:], start + 1):
            torch.manual_seed(seed + done)
            optimizer.param_groups[0]["lr"] = learning_rate * _rate_share(done, len(batches))
            with autocast:
                loss = loss_of(batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            overdue = time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS
            if checkpoint and (overdue or done == len(batches)):
                save_checkpoint(checkpoint, optimizer, done)
                saved_at = time.monotonic()
            report(done, len(batches), loss.item())


def _rate_share(batch: int, total: int) -> float:
    """Warm up, hold, then fall to nearly zero."""
    return min(1, batch / (_WARM_UP_SHARE * total), (total + 1 - batch) / (_DECAY_SHARE * total))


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
