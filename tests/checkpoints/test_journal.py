"""A checkpoint's own journal is used, and no other file with that name is touched."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from oracles import TOTALS
from stored import DATA, execute, stop_at

import nqueens
from nqueens._checkpoints.files import read

STRANGERS = {
    "notes": b"notes\n",
    "one byte": b"x",
    "zeros and a word": bytes(8) + b"hello",
    "a disk image": bytes(32768) + b"\1CD001",
    "another checkpoint": (DATA / "puzzle-v2.db").read_bytes(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lab"


@pytest.fixture
def neighbour(tmp_path):
    return tmp_path / "lab-journal"


def start_a_count(path):
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(14, threads=1, checkpoint=path, progress=stop_at(0.3))


def kill_a_save(path, neighbour, table="units", synchronous="OFF"):
    """Leave the files as a kill would, once the save has started to change both."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(f"PRAGMA synchronous = {synchronous}")
        database.execute("BEGIN")
        database.execute(f"DELETE FROM {table}")
        journal = neighbour.read_bytes()
        database.execute("COMMIT" if synchronous == "OFF" else "ROLLBACK")
    neighbour.write_bytes(journal)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("exists", [False, True], ids=["new", "resumed"])
@pytest.mark.parametrize("suffix", ["-journal", "-wal"])
@pytest.mark.parametrize("stranger", STRANGERS)
def test_a_stranger_is_named_and_left_alone(path, cli, stranger, suffix, exists):
    if exists:
        start_a_count(path)
    path.with_name(f"lab{suffix}").write_bytes(STRANGERS[stranger])
    before = contents(path.parent)
    assert f"lab{suffix} does not belong" in cli("14 --checkpoint", path).error()
    if exists:
        assert cli("status", path).status == 0
    assert contents(path.parent) == before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
@pytest.mark.parametrize("kind", ["folder", "pipe", "link"])
def test_a_stranger_that_is_no_plain_file(path, neighbour, cli, kind):
    start_a_count(path)
    makers = {
        "folder": os.mkdir,
        "pipe": os.mkfifo,
        "link": lambda at: at.symlink_to("x"),
    }
    makers[kind](neighbour)
    assert "lab-journal does not belong" in cli("14 --checkpoint", path).error()
    assert cli("status", path).status == 0
    assert os.path.lexists(neighbour)


def test_a_stranger_that_arrives_during_the_count(path, neighbour):
    with pytest.raises(FileExistsError, match="lab-journal"):
        nqueens.count(
            14, checkpoint=path, progress=lambda *_: neighbour.write_text("x")
        )
    assert neighbour.read_text() == "x"


def test_the_journal_of_another_programs_database(path, neighbour, cli):
    execute(path, "CREATE TABLE notes AS SELECT 'mine'")
    kill_a_save(path, neighbour, "notes")
    before = contents(path.parent)
    assert "not a checkpoint" in cli("14 --checkpoint", path).error()
    assert contents(path.parent) == before


def test_a_whole_journal_undoes_the_save(path, neighbour):
    start_a_count(path)
    saved = read(path).subtotals
    kill_a_save(path, neighbour)
    assert read(path).subtotals == saved != {}
    assert nqueens.count(14, checkpoint=path) == TOTALS[14]
    assert not neighbour.exists()


@pytest.mark.parametrize("length", [0, 3, 8, 15, 27, 28, 600, None])
@pytest.mark.parametrize("state", ["OFF", "FULL", "zeros"])
def test_a_half_written_journal(path, neighbour, state, length):
    start_a_count(path)
    copy = shutil.copy(path, path.with_name("copy"))
    kill_a_save(path, neighbour, synchronous="FULL" if state == "zeros" else state)
    shutil.copy(copy, path)  # SQLite changes the file only once the journal is whole.
    journal = neighbour.read_bytes()[:length]
    neighbour.write_bytes(bytes(len(journal)) if state == "zeros" else journal)
    assert nqueens.count(14, checkpoint=path) == TOTALS[14]
    assert not neighbour.exists()


@pytest.mark.parametrize("kind", ["empty", "zeros", "a deleted checkpoint's"])
def test_a_new_checkpoint_has_no_journal(path, neighbour, cli, kind):
    if kind == "a deleted checkpoint's":
        start_a_count(path)
        kill_a_save(path, neighbour)
        path.unlink()
    else:
        neighbour.write_bytes(bytes(4096 if kind == "zeros" else 0))
    before = contents(path.parent)
    assert "lab-journal does not belong" in cli("9 --checkpoint", path).error()
    assert contents(path.parent) == before
