import io
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphrepair as gr
from graphrepair.formats.batches import is_batch, stream_batch
from graphrepair.limits import limits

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
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
KINDS = {"lines": LINES, "array": json.dumps(RECORDS, indent=1) + "\n", "csv": CSV, "tsv": TSV}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n \n" * 30 + text + "\n\n",
    "no last line end": lambda text: text.removesuffix("\n"),
    "comment": lambda text: "# exported today\n" + text,
    "fence": lambda text: f"```\n{text}```",
    "reply": lambda text: f"Sure! Here they are:\n\n```json\n{text}```\n\nAnything else?\n",
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("saved", SAVED)
def test_each_kind_reads_the_same_however_it_was_saved(write, kind, saved):
    assert gr.read_records(write("cases", SAVED[saved](KINDS[kind]))) == RECORDS


@pytest.mark.parametrize(
    "content",
    [
        RECORDS,
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        LINES.replace("}\n", "},\n"),
        "Script\n" + CSV,
        "sep=;\n" + TSV.replace("\t", ";"),
        CSV.replace("\n2,", "\nid,script,references,edit,prediction\n2 ,"),
        CSV.replace("1,a -> b,", "1, a -> b, "),
        ("My cases\n\n" + CSV.replace("id,script", "ID,Script") + ",,,,\n").encode("utf-8-sig"),
    ],
    ids=itertools.count(),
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
        ('[{"script": "a"},\n {"script": "b"}', "line 2, column 17: not valid JSON"),
        ("[" + '{"script": "a"}, ' * 9000 + "{oops}]", "line 1, column 153003"),
        ("[\n" + '{"script": "a"},\n' * 9000 + "{oops}]", "line 9002, column 2"),
        ("```\nscript\na\n```\nand\n```\nb\n```", "more follows the code block"),
        (f"```\n{LINES}```\n{LINES}", "more follows the code block"),
        (f"```\n{LINES}", "never closed"),
        ("script\na\0\n", "NUL"),
        ("script\na".encode("utf-16")[:-1], "known encoding"),
        ("just words\n", '"script" column'),
    ],
    ids=itertools.count(),
)
def test_a_bad_batch_is_refused_with_its_place(write, content, message):
    with pytest.raises(gr.GraphRepairError, match=message):
        gr.read_records(write("cases", content))


def test_a_quote_in_a_tsv_may_be_just_a_quote(write):
    text = 'script\tfeedback\na\tfine\nb\t"wash" is late\nc\t"open\n'
    found = [record["feedback"] for record in gr.read_records(write("cases", text))]
    assert found == ["fine", '"wash" is late', '"open']


def test_a_fence_in_a_cell_is_part_of_the_cell(write):
    cell = "Try:\n```\nremove 1\n```"
    text = f'script,prediction\na,"{cell}"\n'
    assert gr.read_records(write("cases", text)) == [{"script": "a", "prediction": cell}]


@pytest.mark.parametrize("first", ["[1, 2]", '{"script": ', "My cases"])
def test_json_lines_go_on_past_a_bad_first_line(first):
    bad, *others = stream_batch(io.StringIO(f"{first}\n{LINES}"), "cases")
    assert bad.unreadable
    assert [record.fields for record in others] == RECORDS


@pytest.mark.parametrize("kind", KINDS)
def test_a_fenced_batch_is_a_batch_and_a_fenced_script_is_not(kind):
    assert is_batch(SAVED["reply"](KINDS[kind]))
    assert not is_batch(SAVED["reply"]('{"steps": ["a"]}\n'))


ENDLESS = {
    "lines": ("", '{"script": "a"}\n'),
    "array": ("[", '{"script": "a"},'),
    "csv": ("script,id\n", "a,\n"),
    "tsv": ("script\tid\n", "a\t\n"),
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_records_stream_and_the_size_limit_is_not_for_the_file(kind):
    opening, record = ENDLESS[kind]
    with limits(file_bytes=100):
        records = stream_batch(itertools.chain([opening], itertools.repeat(record)), "cases")
        assert [each.fields for each in itertools.islice(records, 999)] == [{"script": "a"}] * 999


@pytest.mark.parametrize(
    ("opening", "more"), [('{"script": "', "a"), ('[{"script": "', "a"), ('script,id\n"', "a\n")]
)
def test_an_endless_record_is_refused(opening, more):
    pieces = itertools.chain(io.StringIO(opening), itertools.repeat(more))
    with limits(file_bytes=5000), pytest.raises(gr.LimitError, match="MAX_FILE_BYTES"):
        list(stream_batch(pieces, "cases"))


@pytest.mark.parametrize("kind", ["lines", "array", "csv"])
def test_a_long_record_comes_whole(write, kind):
    record = {"script": "é€" * 100_000, "id": "1"}
    line = json.dumps(record, ensure_ascii=False)
    text = {"lines": line, "array": f"[{line}]", "csv": f"script,id\n{record['script']},1"}[kind]
    assert gr.read_records(write("cases", text)) == [record]


leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@given(st.lists(st.dictionaries(st.text(), leaves | st.lists(leaves))), st.integers(3950, 4100))
def test_an_array_may_be_cut_anywhere(records, padding):
    records = [{"padding": "x" * padding}, *records]
    text = json.dumps(records)
    pieces = iter([text[:2], *text[2:]])
    assert [record.fields for record in stream_batch(pieces, "cases")] == records
