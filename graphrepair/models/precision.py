"""Training in bfloat16 on the processors that multiply it natively, which halves the time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn


def _has_native_bfloat16() -> bool:
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


@contextmanager
def mixed_precision(module: nn.Module) -> Iterator[torch.autocast]:
    """Gives the context for forward passes. Trained parameters stay at full precision."""
    enabled = _has_native_bfloat16() and next(module.parameters()).is_cpu
    # Cast once here, or autocast would copy the whole base model for every batch.
    frozen = [
        (value, value.data)
        for layer in module.modules()
        if enabled and isinstance(layer, nn.Linear)
        for value in layer.parameters()
        if not value.requires_grad
    ]
    for value, exact in frozen:
        value.data = exact.bfloat16()
    try:
        yield torch.autocast("cpu", enabled=enabled)
    finally:
        for value, exact in frozen:
            value.data = exact
