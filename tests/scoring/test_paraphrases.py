import pytest

import graphrepair as gr
from graphrepair.scoring.paraphrases import shipped_matcher
from tests.support import CHAIN


def test_the_model_is_asked_once_a_pair_and_backwards_only_when_needed():
    class Model:
        def __init__(self):
            self.batches = []

        def probabilities(self, pairs):
            self.batches.append(pairs)
            return [float(set(pair) == {"a", "b"}) for pair in pairs]

    matcher = gr.ParaphraseMatcher()
    matcher._model = Model()
    assert matcher.match_many([("b", "a"), ("a", "c"), ("A.", "a")]) == [True, False, True]
    assert matcher("A", "b")
    assert matcher._model.batches == [[("a", "b"), ("a", "c")], [("b", "a")]]


@pytest.mark.model
@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("pick a book", "choose a book to read", True),
        ("turn on the oven", "switch the oven on", True),
        ("turn on the oven", "turn off the oven", False),
        ("pour the oil into the pan", "pour the milk into the pan", False),
    ],
)
def test_the_real_model_tells_paraphrases_from_near_misses(first, second, same):
    edits = gr.Insert(first, gr.After(1)), gr.Insert(second, gr.Before(2))
    assert bool(gr.equivalent(*edits, on=CHAIN, matcher=shipped_matcher())) == same


@pytest.mark.model
def test_semantic_scoring_names_its_model(cli, write):
    record = {"script": "a -> b", "edit": "insert 'pay the bill' at end"}
    cases = write("cases.jsonl", [record | {"prediction": "insert 'settle the bill' after 2"}])
    run = cli("score", cases, "--semantic", "--json")
    assert '"semantic": 1.0' in run.out
    assert "matcher:cross-encoder/" in run.out
    edits = "insert 'open the door' at end", "insert 'close the door' at end"
    assert cli("equiv", "-", *edits, "--semantic", stdin="a -> b").status == 1
