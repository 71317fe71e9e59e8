"""Loading base models by name, and the low-rank adapters that we put on them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from graphrepair.errors import ModelError

Network = TypeVar("Network", bound=torch.nn.Module)


@contextmanager
def _quietly(*, show_progress: bool) -> Iterator[None]:
    """Hide the report that a checkpoint's task head goes unused, then restore the user's level."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if had_bars and not show_progress:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars and not show_progress:
            logging.enable_progress_bar()


class LanguageModel:
    """An auto class that loads a seq2seq or a causal model, whichever the name is."""

    @staticmethod
    def from_pretrained(name: str, *, local_files_only: bool, **options: Any) -> Any:
        config = AutoConfig.from_pretrained(
            name, trust_remote_code=False, local_files_only=local_files_only
        )
        kind = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        return kind.from_pretrained(name, local_files_only=local_files_only, **options)


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def load_pretrained(auto_class: Any, name: str) -> tuple[Any, Any]:
    """A model and its tokenizer, from the local cache if it has them. No pickles, no code."""

    def load(*, download: bool) -> tuple[Any, Any]:
        options = {"trust_remote_code": False, "local_files_only": not download}
        with _quietly(show_progress=download and sys.stderr.isatty()):
            model = auto_class.from_pretrained(
                name, use_safetensors=True, dtype=torch.float32, **options
            )
            return model, AutoTokenizer.from_pretrained(name, **options)

    if name.startswith((".", os.sep)) and not os.path.isdir(name):
        raise ModelError(f"cannot load the model {name!r}: there is no such folder")
    with suppress(Exception):  # Not cached, or only in part.
        return load(download=False)
    try:
        return load(download=True)
    except Exception as error:  # The hub, HTTP and model layers share no error class.
        cause = str(error).strip().partition("\n")[0]
        source = "its folder" if os.path.isdir(name) else "Hugging Face (it is no folder here)"
        raise ModelError(f"cannot load the model {name!r} from {source}: {cause}") from error


def add_adapter(model: Any, rank: int) -> None:
    """Freeze `model` and give each of its linear layers a trainable low-rank update."""
    config = LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear")
    inject_adapter_in_model(config, model)


def trainable(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: value for name, value in module.named_parameters() if value.requires_grad}


def save_trained(module: torch.nn.Module, path: Path) -> None:
    """Store only what training changed, at half precision."""
    path.write_bytes(save({name: value.half() for name, value in trainable(module).items()}))


def restore_trained(module: torch.nn.Module, path: Path) -> None:
    """Restore what `save_trained` stored."""
    try:
        stored = load_file(path)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"cannot read the weights {path}: {error}") from error
    wanted = {name: value.shape for name, value in trainable(module).items()}
    if {name: value.shape for name, value in stored.items()} != wanted:
        raise ModelError(f"the weights {path} do not fit their base model")
    module.load_state_dict(stored, strict=False)


def load_trained(module: Network, path: Path) -> Network:
    """Restore what `save_trained` stored, and ready `module` for inference."""
    restore_trained(module, path)
    for layer in list(module.modules()):
        if isinstance(layer, LoraLayer):
            layer.merge()
    return module.eval().requires_grad_(False)
