"""Training and the model folder, on base models small enough to keep in fixtures/."""

import json
import shutil

import pytest

import graphrepair as gr
from tests.support import FIXTURES

STORED = FIXTURES / "stored"
TINY = {"encoder": str(STORED / "tiny-encoder"), "writer": str(STORED / "tiny-writer")}
CASES = FIXTURES / "scoring" / "gold.jsonl"
RECORDS = gr.read_records(CASES)


def script_of(record):
    return gr.loads(json.dumps(record["script"]))


def weights(folder):
    return [path.read_bytes() for path in sorted(folder.glob("*.safetensors"))]


def test_a_trained_folder_has_learnt_its_cases(cli):
    options = [f"--{name}={value}" for name, value in TINY.items()]
    run = cli("train", CASES, "-o", "mine", "--epochs", 40, *options)
    assert (run.status, "ranker: batch 40 of 40" in run.err) == (0, True)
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


def test_the_format_1_sample_still_gives_its_recorded_answers(monkeypatch):
    monkeypatch.chdir(STORED)  # The sample names its base models relative to this.
    corrector = gr.BuiltinCorrector("model-v1")
    recorded = json.loads((STORED / "model-v1-answers.json").read_text())
    for record, (edit, confidence) in zip(RECORDS, recorded, strict=True):
        result = gr.repair(script_of(record), record["feedback"], model=corrector, top=1)
        assert (str(result.edit), result.confidence) == (edit, pytest.approx(confidence, abs=1e-3))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("corrector.json", lambda old: old.replace(b'version": 1', b'version": 2'), "upgrade"),
        ("corrector.json", lambda old: old.replace(b'"encoder"', b'"other"'), "damaged"),
        ("corrector.json", lambda old: old.replace(b'rank": 32', b'rank": 2'), "do not fit"),
        ("ranker.safetensors", lambda old: old[:100], "cannot read the weights"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused(monkeypatch, tmp_path, name, damage, message):
    monkeypatch.chdir(STORED)
    folder = shutil.copytree("model-v1", tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(gr.ModelError, match=message):
        gr.repair(script_of(RECORDS[0]), "wrong", model=folder)
