"""Getting a language model's answer to one prompt: freely, or from a list."""

from __future__ import annotations

import copy
import heapq
import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

import torch
from transformers import GenerationConfig

from graphrepair.errors import LimitError

_MOST_TOKENS_WITHOUT_A_WINDOW = 4096  # T5 has no window, but its memory grows quadratically.
_ROOM_FOR_AN_ANSWER = 48
_CACHE_NAMES = ("cache", "cache_params", "past_key_values")


class Reader:
    """A model that has been given a prompt."""

    def __init__(self, model: Any, tokenizer: Any, prompt: str) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._seq2seq = model.config.is_encoder_decoder
        self._lead = ""
        if self._seq2seq:
            self._prompt = tokenizer(prompt, verbose=False).input_ids
        elif tokenizer.chat_template:
            chat = [{"role": "user", "content": prompt}]
            text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
            self._prompt = tokenizer(text, add_special_tokens=False, verbose=False).input_ids
        else:
            self._prompt, self._lead = tokenizer(f"{prompt}\nAnswer:", verbose=False).input_ids, " "
        window = getattr(model.config, "max_position_embeddings", _MOST_TOKENS_WITHOUT_A_WINDOW)
        self._room = window - len(self._prompt)
        if self._room < _ROOM_FOR_AN_ANSWER:
            raise LimitError(
                f"the prompt has {len(self._prompt)} tokens, and the model reads {window} "
                "with its answer; use a model with a longer window"
            )

    def ranked(self, answers: Sequence[str]) -> Iterator[tuple[str, float]]:
        """The answers from likeliest down, when decoding may write nothing else.

        A best-first search of their token tree, so the model runs only where answers part.
        No answer may be the start of another.
        """
        tokens = {answer: self._tokens(answer) for answer in answers}
        frontier = [(-1.0, list(tokens))]
        while frontier:
            negated, group = heapq.heappop(frontier)
            shared = _shared_start([tokens[answer] for answer in group])
            if len(shared) == min(len(tokens[answer]) for answer in group):
                yield from ((answer, -negated / len(group)) for answer in group)
                continue
            branches = defaultdict(list)
            for answer in group:
                branches[tokens[answer][len(shared)]].append(answer)
            shares = self._next_logits(shared)[list(branches)].softmax(0).tolist()
            for share, branch in zip(shares, branches.values(), strict=True):
                heapq.heappush(frontier, (negated * share, branch))

    @torch.inference_mode()
    def write(
        self,
        start: str,
        most_tokens: int,
        temperature: float = 0,
        seed: int = 0,
        until: Callable[[str], bool] | None = None,
    ) -> str:
        """What follows `start` in the answer, up to its end or until `until` accepts it."""
        begun = [*self._opening, *(self._tokens(start) if start else [])]

        def written(sequences: torch.Tensor) -> str:
            text: str = self._tokenizer.decode(sequences[0, len(begun) :], skip_special_tokens=True)
            return text

        def is_done(sequences: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
            return torch.tensor([bool(until and until(written(sequences)))]).to(sequences.device)

        sampling = {"temperature": float(temperature), "top_k": 0} if temperature else {}
        settings = GenerationConfig(
            max_new_tokens=min(most_tokens, self._room), do_sample=bool(temperature), **sampling
        )
        given = self._row(self._prompt if self._seq2seq else begun)
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            sequences = self._model.generate(
                given,
                attention_mask=torch.ones_like(given),
                generation_config=settings,
                stopping_criteria=[is_done],
                **({"decoder_input_ids": self._row(begun)} if self._seq2seq else {}),
            )
        return written(sequences)

    @property
    def _opening(self) -> list[int]:
        """What the decoder holds before the answer."""
        if not self._seq2seq:
            return list(self._prompt)
        return [self._model.generation_config.decoder_start_token_id]

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer(self._lead + text, add_special_tokens=False).input_ids)

    def _row(self, tokens: Sequence[int]) -> torch.Tensor:
        return torch.tensor([tokens], device=self._model.device)

    @cached_property
    def _read_prompt(self) -> Any:
        if self._seq2seq:
            return self._model.get_encoder()(self._row(self._prompt))
        return self._model.base_model(self._row(self._prompt[:-1]), use_cache=True)[
            self._cache_name
        ]

    @cached_property
    def _cache_name(self) -> str:
        """It differs by model, and by release of transformers."""
        parameters = inspect.signature(self._model.forward).parameters
        return next((name for name in _CACHE_NAMES if name in parameters), _CACHE_NAMES[-1])

    @torch.inference_mode()
    def _next_logits(self, answer: list[int]) -> torch.Tensor:
        row = self._row([self._opening[-1], *answer])
        if self._seq2seq:
            output = self._model(encoder_outputs=self._read_prompt, decoder_input_ids=row)
        else:
            output = self._model(row, **{self._cache_name: copy.deepcopy(self._read_prompt)})
        logits: torch.Tensor = output.logits[0, -1]
        return logits


def _shared_start(rows: Sequence[Sequence[int]]) -> list[int]:
    columns = zip(*rows, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
