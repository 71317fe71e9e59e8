import pytest
from transformers import AutoTokenizer

import graphrepair as gr
from graphrepair.models.windows import NO_STEP, windows
from tests.support import FIXTURES

TOKENIZER = AutoTokenizer.from_pretrained(FIXTURES / "stored" / "tiny-encoder")


def test_every_step_lies_whole_in_one_window():
    found = windows(TOKENIZER, "the water", ["boil the water;"] * 200)
    owners = [step for window in found for step in window.step_of_token if step != NO_STEP]
    assert len(found) > 1
    assert max(map(len, found)) <= TOKENIZER.model_max_length
    assert owners == [step for step in range(200) for _ in ("boil", "the", "water", ";")]


def test_words_on_both_sides_are_marked():
    [window] = windows(TOKENIZER, "Cold water", ["boil water", "pay"])
    tokens = TOKENIZER.convert_ids_to_tokens(window.inputs["input_ids"])
    assert [t for t, echoed in zip(tokens, window.echoed, strict=True) if echoed] == ["water"] * 2


def test_feedback_that_fills_the_window_is_refused_and_not_cut():
    with pytest.raises(gr.LimitError, match="shorten"):
        windows(TOKENIZER, "water " * 600, ["boil"])
