"""The file: old samples, refusals, several writers, and kills."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import graphrepair as gr
from graphrepair.memory import database
from tests.fakes import STORED, WordCounts

WRITER = """
import sys
import graphrepair as gr
memory = gr.Memory(sys.argv[1])
for n in range(int(sys.argv[3])):
    memory.add(gr.Script(["a", "b"], goal=f"{sys.argv[2]} {n}"), edit="remove 1")
    print(sys.argv[2], n, flush=True)
"""


@pytest.fixture
def sample(tmp_path):
    return shutil.copy(STORED / "memory-v1.db", tmp_path / "lessons.db")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def writer(path, name, count):
    command = [sys.executable, "-c", WRITER, path, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def goals(path):
    with gr.Memory(path) as memory:
        return [lesson.script.goal for lesson in memory]


def test_the_format_1_sample_opens_whole(sample):
    recorded = gr.read_records(STORED / "memory-v1-lessons.jsonl")
    embedder = WordCounts()
    with gr.Memory(sample, embedder=embedder) as memory:
        assert json.loads(json.dumps(list(memory.export()))) == recorded
        assert all(each.merged for each in memory.add_records(recorded))
        assert memory.search("plug machines in")[0][0].id == 1
    assert embedder.texts == ["plug machines in"]


def test_migrations_run_in_order_and_all_or_none(sample, monkeypatch):
    released, before = database.MIGRATIONS, sample.read_bytes()
    later = [("CREATE TABLE notes (a)",), ("ALTER TABLE notes ADD b",)]
    monkeypatch.setattr(database, "MIGRATIONS", [*released, *later, ("NONSENSE",)])
    with pytest.raises(gr.StorageError):
        gr.Memory(sample)
    assert sample.read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", released + later)
    assert len(goals(sample)) == 3
    assert execute(sample, "PRAGMA user_version") == [(len(released) + 2,)]


def overwrite_a_page(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "upgrade"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a graphrepair memory"),
        (lambda path: path.write_text("my notes\n" * 99), "not a graphrepair memory"),
        (lambda path: path.write_text("x"), "not a graphrepair memory"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwrite_a_page, "damaged"),
        (lambda path: execute(path, "UPDATE lessons SET record = '{'"), "damaged"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_and_left_untouched(sample, spoil, message):
    spoil(sample)
    before = sample.read_bytes()
    with pytest.raises(gr.StorageError, match=message):
        goals(sample)
    assert (sample.read_bytes(), list(sample.parent.iterdir())) == (before, [sample])


def test_several_processes_create_and_write_at_once(tmp_path):
    path = tmp_path / "lessons.db"
    writers = [writer(path, name, 20) for name in "abcd"]
    acknowledged = [line for each in writers for line in each.communicate()[0].splitlines()]
    assert (sorted(goals(path)), len(acknowledged)) == (sorted(acknowledged), 80)


def test_a_kill_loses_no_acknowledged_lesson(tmp_path):
    path, acknowledged = tmp_path / "lessons.db", []
    for lines in (1, 4, 9, 17):
        with writer(path, f"run{lines}", 10**6) as process:
            acknowledged += [process.stdout.readline().strip() for _ in range(lines)]
            process.kill()
            acknowledged += process.stdout.read().split("\n")[:-1]
        assert set(acknowledged) <= set(goals(path))
