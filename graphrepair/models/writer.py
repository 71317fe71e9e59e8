"""The sequence-to-sequence model that words a missing step, or a whole edit."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from graphrepair.models.pretrained import add_adapter, load_pretrained

_BEAMS = 6
_MOST_NEW_TOKENS = 16
_IGNORED_LABEL = -100


class Writer(nn.Module):
    def __init__(self, name: str, rank: int) -> None:
        super().__init__()
        self.model, self.tokenizer = load_pretrained(AutoModelForSeq2SeqLM, name)
        add_adapter(self.model, rank)
        self.model.eval()  # No dropout: see Encoder.

    def loss(self, examples: Sequence[tuple[str, str]]) -> Tensor:
        prompts, texts = map(list, zip(*examples, strict=True))
        inputs = self.tokenizer(prompts, padding=True, return_tensors="pt")
        target = self.tokenizer(text_target=texts, padding=True, return_tensors="pt")
        labels = target.input_ids.masked_fill(target.attention_mask == 0, _IGNORED_LABEL)
        rows = (each.to(self.model.device) for each in (inputs.input_ids, inputs.attention_mask))
        loss: Tensor = self.model(*rows, labels=labels.to(self.model.device)).loss
        return loss

    @torch.inference_mode()
    def wordings(self, prompt: str) -> list[tuple[str, float]]:
        """A few wordings, each with its mean log probability a token."""
        output = self.model.generate(
            self.tokenizer(prompt, return_tensors="pt", verbose=False).input_ids,
            num_beams=_BEAMS,
            num_return_sequences=_BEAMS,
            max_new_tokens=_MOST_NEW_TOKENS,
            no_repeat_ngram_size=2,
            early_stopping=True,
            return_dict_in_generate=True,
            output_scores=True,
        )
        texts = self.tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        return list(zip(map(str.strip, texts), output.sequences_scores.tolist(), strict=True))
