import io

import pytest

import graphrepair as gr
from graphrepair.scoring.predictions import read_predictions

GOLD = [
    {"id": "one", "script": "a -> b", "edit": "remove 1", "prediction": "remove 1"},
    {"id": "two", "script": "a -> b", "edit": "remove 2"},
]


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("remove 1\r\n[REMOVE] b [END]\r\n", [True, True]),
        ("[REMOVE] a [END]\nremove 2", [True, True]),
        ("\nremove 2\n", [False, True]),
        ('["remove 1", null]', [True, False]),
        ('"remove 1"\n{"kind": "remove", "step": 2}\n\n', [True, True]),
        ('{"prediction": "remove 1"}\n{"prediction": \n', [True, False]),
        (
            '{"id": "two", "prediction": "remove 2"}\n{"id": "one", "edit": "remove 1"}',
            [False, True],
        ),
        ('["remove 1"]\n["remove 2"]\n', [True, True]),
        ("Here:\n```\nremove 1\nremove 2\n```\nDone.\n", [True, True]),
        ("Prediction\nremove 1\nremove 2\n", [True, True]),
        ("id,prediction\ntwo,remove 2\none,remove 1\n", [True, True]),
    ],
)
def test_predictions_join_by_id_or_line_and_replace_the_golds_own(text, exact):
    report = gr.score(GOLD, predictions=read_predictions(io.StringIO(text), "file"))
    assert [details["exact"] for details in report.details] == exact


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (["remove 1"], "2 records, but 1 predictions"),
        ([{"id": "one"}, {"id": "three"}], "id two is not among"),
        ([{"id": "one"}, {"id": "one"}], "id one stands 2 times"),
        ([{"id": "one"}, {}], "number 2 of the predictions has no id"),
    ],
)
def test_a_count_or_id_mismatch_is_an_error(predictions, message):
    with pytest.raises(gr.UsageError, match=message):
        gr.score(GOLD, predictions=predictions)
