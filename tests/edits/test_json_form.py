import json

import jsonschema
import pytest
from hypothesis import given

import graphrepair as gr
from graphrepair import strategies
from tests.support import CHAIN, scripts_with

VALIDATOR = jsonschema.Draft202012Validator(gr.edit_schema())


def test_the_schema_is_valid():
    assert VALIDATOR.check_schema(gr.edit_schema()) is None


@given(scripts_with(lambda script: strategies.edits(script) | strategies.invalid_edits(script)))
def test_the_json_form_fits_the_schema_and_reads_back(case):
    data = json.loads(json.dumps(case[1].to_json()))
    VALIDATOR.validate(data)
    assert gr.Edit.from_json(data) == case[1]


def test_an_insert_carries_its_attributes():
    data = gr.Insert("x", gr.End(), attrs={"minutes": 5}).to_json()
    assert CHAIN.apply(data).step("x").attrs == {"minutes": 5}


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"kind": "delete", "step": 1},
        {"kind": "remove"},
        {"kind": "remove", "step": True},
        {"kind": "remove", "step": 1, "text": "x"},
        {"kind": "insert", "text": "x", "place": "after 1"},
        {"kind": "insert", "text": 5, "place": {"kind": "end"}},
        {"kind": "insert", "text": "x", "place": {"kind": "end"}, "attrs": [1]},
    ],
)
def test_what_the_schema_rejects_is_refused(data):
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(gr.UsageError):
        gr.Edit.from_json(data)
