import json

import pytest

import graphrepair as gr

RECORDS = [
    {"id": "1", "script": "a -> b", "references": ["remove 1", None], "prediction": "remove 1"},
    {"id": "2", "script": "1. é, x\n2. y", "edit": 'insert "z" at end', "prediction": None},
]
CSV = """id,script,references,edit,prediction
1,a -> b,"[""remove 1"", null]",,remove 1
2,"1. é, x
2. y",,"insert ""z"" at end",
"""
TSV = 'id\tscript\treferences\tedit\tprediction\n1\ta -> b\t["remove 1", null]\t\tremove 1\n'
TSV += '2\t"1. é, x\n2. y"\t\tinsert "z" at end\t\n'


@pytest.mark.parametrize(
    "content",
    [
        RECORDS,
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
        CSV,
        TSV,
        CSV.replace("1,a -> b,", "1, a -> b, "),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        ("My cases\n\n" + CSV.replace("id,script", "ID,Script") + ",,,,\n").encode("utf-8-sig"),
    ],
    ids=range(10),
)
def test_every_batch_type_gives_the_same_records(write, content):
    assert gr.read_records(write("cases", content)) == RECORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"script": "a"}\n{"script": \n', "cases, line 2"),
        ('{"script": "a"}\n5\n', "line 2: a record must be a JSON object"),
        ("script,edit\na,remove 1,more\n", "line 2: the row has 3 cells"),
        ("script,edit,edit\n", "twice"),
        ('script,edit\n"a,remove 1\n', "not valid CSV"),
        ("just words\n", '"script" column'),
    ],
)
def test_a_bad_batch_is_refused_with_its_place(write, content, message):
    with pytest.raises(gr.GraphRepairError, match=message):
        gr.read_records(write("cases", content))
