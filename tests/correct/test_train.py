"""Training and the model folder, on base models small enough to keep in fixtures/."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

import graphrepair as gr
from graphrepair.correct.training.cases import Case, split_by_goal
from graphrepair.correct.training.examples import examples
from graphrepair.formats.records import as_records
from tests.fakes import STORED, TINY
from tests.support import FIXTURES

CASES = FIXTURES / "scoring" / "gold.jsonl"
RECORDS = gr.read_records(CASES)


def script_of(record):
    return gr.loads(json.dumps(record["script"]))


def weights(folder):
    return [path.read_bytes() for path in sorted(folder.glob("*.safetensors"))]


def test_a_trained_folder_has_learnt_its_cases(cli):
    options = [f"--{name}={value}" for name, value in TINY.items()]
    run = cli("train", CASES, "-o", "mine", "--epochs", 40, *options)
    assert (run.status, "ranker: batch " in run.err) == (0, True)
    repaired = cli("repair", "--batch", CASES, "--model", "mine").out
    report = json.loads(cli("score", "-", "--json", stdin=repaired).out)
    assert report["metrics"]["place"] > report["baselines"]["best constant"]["metrics"]["place"]


def test_training_is_seeded_and_replaces_its_own_folder(tmp_path):
    runs = []
    for seed in (1, 1, 2):
        gr.train(RECORDS, tmp_path / "mine", epochs=1, seed=seed, **TINY)
        runs.append(weights(tmp_path / "mine"))
    assert runs[0] == runs[1] != runs[2]
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


KILLED = """
import os, signal, sys, json
import graphrepair as gr

def progress(network, done, total, loss):
    if network == sys.argv[3] and done == 2:
        os.kill(os.getpid(), signal.SIGKILL)

gr.train(gr.read_records(sys.argv[1]), sys.argv[2], progress=progress, **json.loads(sys.argv[4]))
"""


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    options, reported = {"epochs": 3, **TINY}, []
    gr.train(RECORDS, tmp_path / "whole", **options)
    command = [
        sys.executable,
        "-c",
        KILLED,
        CASES,
        tmp_path / "mine",
        "ranker",
        json.dumps(options),
    ]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert not (tmp_path / "mine").exists()
    gr.train(RECORDS, tmp_path / "mine", progress=lambda *at: reported.append(at[:2]), **options)
    assert reported[0] == ("ranker", 2)
    assert weights(tmp_path / "mine") == weights(tmp_path / "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "whole"]


@pytest.mark.parametrize("recipe", ["ranker", "seq2seq"])
def test_training_can_start_from_a_trained_folder(tmp_path, recipe):
    bases = TINY if recipe == "ranker" else {"writer": TINY["writer"]}
    first, further = [], []
    gr.train(
        RECORDS,
        tmp_path / "a",
        recipe=recipe,
        epochs=20,
        progress=lambda *at: first.append(at[3]),
        **bases,
    )
    gr.train(
        RECORDS,
        tmp_path / "b",
        start_from=tmp_path / "a",
        progress=lambda *at: further.append(at[3]),
    )
    assert further[0] < first[0]
    result = gr.repair(script_of(RECORDS[0]), "wrong", model=tmp_path / "b", min_confidence=0)
    assert result or result.alternatives


@pytest.mark.model
def test_fbnets_recipe_learns_its_cases(tmp_path):
    cases = [
        {"script": "wash -> sing -> dry", "feedback": "No music", "edit": "remove 2"},
        {"script": "wash -> sing -> dry", "feedback": "Use soap", "edit": "insert 'soap' after 1"},
    ]
    gr.train(cases, tmp_path / "fbnet", recipe="seq2seq", epochs=40)
    assert gr.score(gr.repair_batch(cases, model=tmp_path / "fbnet")).metrics["exact"] == 1


def test_derived_examples_teach_when_to_change_nothing():
    records = gr.read_records(FIXTURES / "feedback-train.jsonl")[:400]
    found = list(examples([Case.of(record) for record in as_records(records)], seed=0))
    quiet = {
        (each.feedback is None, each.acceptable[0].kind)
        for each in found
        if not each.acceptable[0].edit
    }
    assert quiet == {
        (True, "nothing"),
        (False, "nothing"),
        *((False, f"{state} already") for state in ("present", "ordered", "unordered")),
    }


def test_no_goal_is_both_trained_on_and_held_out():
    records = gr.read_records(FIXTURES / "feedback-train.jsonl")[:1200]
    kept, held_out = split_by_goal([Case.of(record) for record in as_records(records)])
    assert (len(kept) + len(held_out), len(held_out) > 0) == (1200, True)
    assert not {case.topic for case in kept} & {case.topic for case in held_out}


def test_cases_that_teach_nothing_are_named(tmp_path):
    records = [RECORDS[0], RECORDS[1] | {"references": ["reword 1 as 'x'"]}]
    result = gr.train(records, tmp_path / "mine", epochs=1, **TINY)
    assert (result.cases, result.skipped) == (1, ("record 2",))


def test_a_bad_case_stops_training_before_it_starts(tmp_path):
    with pytest.raises(gr.EditError, match="record 2"):
        gr.train([RECORDS[0], RECORDS[1] | {"references": ["remove 9"]}], tmp_path / "mine")
    assert list(tmp_path.iterdir()) == []


def test_other_files_are_never_replaced(write, tmp_path):
    notes = write("notes.txt", "mine")
    with pytest.raises(gr.StorageError, match="not a model's"):
        gr.train(RECORDS, tmp_path, **TINY)
    assert notes.read_text() == "mine"


def test_a_base_model_that_does_not_load_leaves_nothing_behind(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(gr.ModelError, match="cannot load the model"):
        gr.train(RECORDS, tmp_path / "mine", encoder=str(tmp_path / "empty"))
    assert [path.name for path in tmp_path.iterdir()] == ["empty"]


@pytest.mark.parametrize("corrector", ["model-v1", "model-v1-seq2seq"])
def test_the_format_1_samples_still_give_their_recorded_answers(monkeypatch, corrector):
    monkeypatch.chdir(STORED)  # The sample names its base models relative to this.
    recorded = json.loads((STORED / f"{corrector}-answers.json").read_text())
    for record, (edit, confidence) in zip(RECORDS, recorded, strict=True):
        result = gr.repair(
            script_of(record), record["feedback"], model=corrector, top=1, min_confidence=0
        )
        assert (str(result.edit), result.confidence) == (edit, pytest.approx(confidence, abs=1e-3))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("corrector.json", lambda old: old.replace(b'version": 1', b'version": 2'), "upgrade"),
        ("corrector.json", lambda old: old.replace(b'"encoder"', b'"other"'), "damaged"),
        ("corrector.json", lambda old: old.replace(b'rank": 24', b'rank": 2'), "do not fit"),
        ("ranker.safetensors", lambda old: old[:100], "cannot read the weights"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused(monkeypatch, tmp_path, name, damage, message):
    monkeypatch.chdir(STORED)
    folder = shutil.copytree("model-v1", tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(gr.ModelError, match=message):
        gr.repair(script_of(RECORDS[0]), "wrong", model=folder)
