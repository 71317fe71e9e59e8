"""The state of a training run on disk, so that it can go on after a kill."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from graphrepair.files import write_bytes

_DONE = "batches done"


def _parameters(optimizer: torch.optim.Optimizer) -> list[torch.Tensor]:
    return [value for group in optimizer.param_groups for value in group["params"]]


def save_checkpoint(path: Path, optimizer: torch.optim.Optimizer, done: int) -> None:
    tensors = {_DONE: torch.tensor(done)}
    for index, value in enumerate(_parameters(optimizer)):
        state = {"value": value, **optimizer.state.get(value, {})}
        tensors.update({f"{index}/{name}": tensor for name, tensor in state.items()})
    write_bytes(path, save(tensors))


def restore_checkpoint(path: Path, optimizer: torch.optim.Optimizer) -> int:
    """Put the parameters and the optimizer back, and return the number of batches done."""
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError):
        return 0
    done = int(tensors.pop(_DONE))
    states: dict[int, dict[str, torch.Tensor]] = {}
    for key, tensor in tensors.items():
        index, name = key.split("/")
        states.setdefault(int(index), {})[name] = tensor
    with torch.no_grad():
        for position, value in enumerate(_parameters(optimizer)):
            value.copy_(states[position].pop("value"))
    moved = {position: state for position, state in states.items() if state}
    optimizer.load_state_dict({**optimizer.state_dict(), "state": moved})
    return done
