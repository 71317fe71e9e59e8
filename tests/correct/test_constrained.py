"""Real language models can write only legal edits."""

from itertools import islice

import pytest

import graphrepair as gr
from graphrepair.correct.loading import as_corrector
from tests.fakes import CAUSAL, SEQ2SEQ, TINY
from tests.support import CHAIN, FIXTURES

real_models = pytest.mark.parametrize("name", [SEQ2SEQ, CAUSAL])


@pytest.mark.model
@real_models
def test_proposals_apply_and_come_likeliest_first(name):
    script = gr.load(FIXTURES / "alligator.dot")
    proposals = list(islice(as_corrector(name)(script, "Get in the car before driving"), 8))
    confidences = [each.confidence for each in proposals]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < sum(confidences) <= 1.001
    assert len({script.apply(each.edit or []) for each in proposals}) >= 6


@pytest.mark.model
@real_models
def test_the_search_agrees_with_what_the_model_writes_freely(name):
    model, question = gr.LocalModel(name), "Is a cat an animal? Answer yes or no."
    free = model(question).split()[0].strip(".,")
    answers = ["Perhaps.", f"{free}.", "step 1.", "step 12."]
    ranked = dict(model._reader(question).ranked(answers))
    assert (next(iter(ranked)), set(ranked)) == (f"{free}.", set(answers))
    assert sum(ranked.values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.model
def test_samples_differ_but_are_seeded():
    def samples(seed):
        model = gr.LocalModel(SEQ2SEQ, seed=seed, max_tokens=8)
        return [model("Write a sentence.", 1) for _ in range(2)]

    first = samples(1)
    assert first[0] != first[1]
    assert first == samples(1) != samples(2)


def test_a_prompt_past_the_window_is_refused_and_not_cut():
    with pytest.raises(gr.LimitError, match="tokens"):
        gr.repair(CHAIN, "water " * 5000, model=TINY["writer"])
