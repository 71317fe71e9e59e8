"""Encoder input: "feedback [SEP] step; step; ...", in as many windows as it takes."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from graphrepair.errors import LimitError

NO_STEP = -1
_MOST_TOKENS = 512
_SPARE_TOKENS = 8  # Special tokens, and pieces that join differently in context.
_STEM_LETTERS = 4


@dataclass(frozen=True)
class Window:
    inputs: dict[str, list[int]]
    step_of_token: list[int]
    echoed: list[bool]  # Whether the other side, feedback or steps, has a word like this token.

    def __len__(self) -> int:
        return len(self.step_of_token)


def windows(tokenizer: Any, feedback: str, clauses: Sequence[str]) -> list[Window]:
    """Every clause lies whole in exactly one window, and every window has all the feedback."""
    feedback, clauses = feedback.lower(), [f"{clause.lower()} " for clause in clauses]
    tokenized = tokenizer([feedback, *clauses], add_special_tokens=False, verbose=False)
    feedback_size, *sizes = map(len, tokenized["input_ids"])
    capacity = min(tokenizer.model_max_length, _MOST_TOKENS) - _SPARE_TOKENS
    longest = max(sizes, default=0)
    if feedback_size + longest > capacity:
        raise LimitError(
            f"the feedback and the longest step have {feedback_size} and {longest} tokens, "
            f"but the model reads {capacity} at once; shorten one of them"
        )
    starts, used = [0], feedback_size
    for index, size in enumerate(sizes):
        if used + size > capacity:
            starts.append(index)
            used = feedback_size
        used += size
    ends = [*starts[1:], len(clauses)]
    return [
        _window(tokenizer, feedback, clauses[start:end], start)
        for start, end in zip(starts, ends, strict=True)
    ]


def _window(tokenizer: Any, feedback: str, clauses: list[str], first_step: int) -> Window:
    sides = (feedback, "".join(clauses).rstrip())
    encoded = tokenizer(*sides, return_offsets_mapping=True)
    tokens = list(zip(encoded.sequence_ids(), encoded.pop("offset_mapping"), strict=True))
    stems = [
        "" if side is None else sides[side][start:end].strip()[:_STEM_LETTERS]
        for side, (start, end) in tokens
    ]
    in_feedback, in_steps = (
        {stem for stem, (side, _) in zip(stems, tokens, strict=True) if side == wanted}
        for wanted in (0, 1)
    )
    shared = {stem for stem in in_feedback & in_steps if stem.isalnum()}
    clause_ends = list(accumulate(map(len, clauses)))
    return Window(
        inputs=dict(encoded),
        step_of_token=[
            first_step + bisect.bisect_left(clause_ends, end) if side == 1 else NO_STEP
            for side, (_, end) in tokens
        ],
        echoed=[stem in shared for stem in stems],
    )
