import errno
import os

import pytest

import graphrepair as gr
from graphrepair.limits import limits
from tests.support import CHAIN


def test_a_failed_write_leaves_the_old_file_whole(write, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("plan.dot", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(gr.StorageError, match=r"plan\.dot: No space left"):
        gr.dump(CHAIN, path)
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [
        ("plan.dot", "old")
    ]


def test_a_write_keeps_permissions_and_links(write):
    path = write("plan.json", "old")
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    gr.dump(CHAIN, link)
    assert link.is_symlink()
    assert (gr.load(path), path.stat().st_mode & 0o777) == (CHAIN, 0o600)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(write, encoding):
    assert gr.load(write("plan", "sauté -> serve".encode(encoding))).step(1).text == "sauté"


def test_what_cannot_be_read_gets_a_typed_error(write, tmp_path):
    for path in (tmp_path / "absent.dot", tmp_path, write("image.png", b"\x89PNG\0\0")):
        with pytest.raises(gr.StorageError, match=path.name):
            gr.load(path)


def test_the_size_limit_holds_for_files_and_standard_input(cli, write):
    with limits(file_bytes=6):
        assert len(gr.load(write("plan", "a -> b"))) == 2
        with pytest.raises(gr.LimitError, match="plan: this file has more than 6 bytes"):
            gr.load(write("plan", "a -> bc"))
        assert "standard input: this file has more" in cli("show", "-", stdin="a -> bc").err
