"""The engine on other people's data sets, which are not part of this repository."""

import json

import networkx as nx
import pytest

import graphrepair as gr
from tests.support import DATA, needs_data, numbered

pytestmark = needs_data
PUBLISHED = DATA / "interscript" / "as-published"


def assert_loads_and_comes_back(record, steps, edges):
    script = gr.loads(json.dumps(record))
    assert numbered(script) == (sorted(steps.items()), edges)
    for format in ("dot", "json", "list"):
        back = gr.loads(gr.dumps(script, format))
        assert (back, back.goal, numbered(back)) == (script, script.goal, numbered(script))
    return script


def number_pairs(edges):
    return {tuple(int(end.strip().removeprefix("step")) for end in e.split("->")) for e in edges}


def test_full_proscript_records():
    records = gr.read_records(DATA / "proscript" / "dev.jsonl")
    assert len(records) == 1085
    for record in records:
        clauses = record["flatten_output_for_script_generation"].split("; ")
        steps = dict(enumerate(clause.split(": ", 1)[1] for clause in clauses if ": " in clause))
        script = assert_loads_and_comes_back(record, steps, number_pairs(clauses[len(steps) :]))
        assert json.loads(gr.dumps(script, "proscript")) == record


def test_simplified_proscript_records():
    records = gr.read_records(DATA / "proscript" / "train.json")
    assert len(records) == 3252
    for record in records:
        steps = {int(key): text for key, text in record["events"].items()}
        assert_loads_and_comes_back(
            record, steps, number_pairs(record["gold_edges_for_prediction"])
        )


def test_captaincook4d_graphs():
    records = [json.loads(path.read_text()) for path in (DATA / "captaincook4d").glob("*.json")]
    assert len(records) == 24
    for record in records:
        steps = {int(key): text for key, text in record["steps"].items()}
        assert_loads_and_comes_back(record, steps, set(map(tuple, record["edges"])))


def test_bigbench_traces_are_chains():
    for record in gr.read_records(DATA / "bigbench-mistake" / "multistep_arithmetic.jsonl"):
        graph = gr.loads(json.dumps(record)).to_networkx()
        assert [graph.nodes[n]["label"] for n in nx.dag_longest_path(graph)] == record["steps"]


@pytest.mark.parametrize("split", ["train", "dev"])
def test_every_published_edit_scores_exact(split):
    feedback = gr.read_records(PUBLISHED / f"rl4f_{split}_sup.json")
    ours = gr.read_records(DATA / "interscript" / f"{split}.jsonl")
    references = {a["text"]: b["references"] for a, b in zip(feedback, ours, strict=True)}
    records = [
        {"text": record["text"], "prediction": edit, "references": references[record["text"]]}
        for record in gr.read_records(PUBLISHED / f"rl4f_{split}_ppo.json")
        for edit in record["summary"]
    ]
    report = gr.score(records)
    assert (report.metrics["exact"], report.problems) == (1, [])


def test_the_original_records_edit_gives_its_output_script():
    [record] = gr.read_records(PUBLISHED / "original_record.jsonl")
    result = gr.loads(json.dumps(record)).apply(record["metadata"]["edit"])
    assert result == gr.loads(record["output_script"])


def test_every_reference_gives_its_expected_script():
    records = gr.read_records(DATA / "feedback" / "dev.jsonl")
    assert len(records) == 600
    for record in records:
        script, expected = (gr.loads(json.dumps(record[name])) for name in ("script", "expected"))
        assert all(script.apply(edit) == expected for edit in record["references"])
