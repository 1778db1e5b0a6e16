"""The lock, and what a checkpoint's errors say."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile

import processes
import pytest
from oracles import TOTALS
from stored import DATA

import nqueens
from nqueens._checkpoints import files, locks, schema_2

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "q.db"


def during_a_count(path, action):
    outcomes = []

    def progress(done, total):
        outcomes[:] = outcomes or [action()]

    assert nqueens.count(12, checkpoint=path, progress=progress) == TOTALS[12]
    return outcomes[0]


@pytest.mark.slow
def test_a_backup_from_inside_the_count_keeps_the_lock(path):
    def back_up_and_compete():
        shutil.copy(path, path.with_name("backup.db"))
        return processes.run(12, "--checkpoint", path).stderr

    assert "in use" in during_a_count(path, back_up_and_compete)


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("old_kernel", [False, True])
@pytest.mark.usefixtures("either_lock")
def test_other_locks_on_the_same_bytes_are_kept_out(path, monkeypatch, old_kernel):
    def try_both():
        return processes.python(
            """
            import fcntl, sqlite3, sys
            database = sqlite3.connect(sys.argv[1], timeout=0)
            for lock in (
                lambda: database.execute("BEGIN EXCLUSIVE"),
                lambda: fcntl.lockf(open(sys.argv[1], "r+"), 6, 510, 0x40000002),
            ):
                try:
                    lock()
                except (OSError, sqlite3.OperationalError):
                    print("refused")
            """,
            path,
        )

    if old_kernel:
        monkeypatch.setattr(locks, "_F_OFD_SETLK", 9999)
    assert during_a_count(path, try_both).split() == ["refused"] * 2


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_a_forked_child_does_not_hold_the_lock_after_its_parent(path, ending):
    program = f"""if True:
        import os, sys, nqueens
        def fork(done, total):
            if not done and not os.fork():
                print(flush=True)
                sys.stdin.read()
                os._exit(0)
            {ending}
        nqueens.count(12, checkpoint=sys.argv[1], progress=fork)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, path], **pipes) as parent:
        parent.stdout.readline()
        assert parent.wait(processes.PATIENCE) in (0, -signal.SIGKILL)
        assert nqueens.count(12, checkpoint=path) == TOTALS[12]


@pytest.mark.slow
def test_ctrl_c_at_any_call_leaves_the_file_free(tmp_path):
    """Python looks for signals as a function starts, and after a call to C."""
    out = processes.python(
        """
        import sqlite3, sys, nqueens
        def connect(*arguments, original=sqlite3.connect, **options):
            database = original(*arguments, **options)
            # Hundreds of counts follow, which would take minutes on a slow disk.
            database.execute("PRAGMA synchronous = OFF")
            return database
        sqlite3.connect = connect
        def strike(frame, event, _):
            name = frame.f_globals.get("__name__", "")
            place = frame.f_code, frame.f_lasti, frame.f_back and frame.f_back.f_lasti
            is_ours = "checkpoint" in name or name == "contextlib"
            is_ours |= frame.f_code is connect.__code__
            if is_ours and event in ("call", "c_return") and place not in struck:
                struck.add(place)
                raise KeyboardInterrupt
        struck = set()
        nqueens.count(6, checkpoint=sys.argv[1] + "/warm.db")
        before = None
        while before != len(struck):
            path = f"{sys.argv[1]}/{(before := len(struck))}.db"
            try:
                sys.setprofile(strike)
                nqueens.count(6, checkpoint=path)
                sys.setprofile(None)
            except KeyboardInterrupt:
                assert nqueens.count(6, checkpoint=path) == 4
        print(len(struck))
        """,
        tmp_path,
    )
    assert int(out) > 100


def test_only_a_journal_needs_a_temporary_copy(path, monkeypatch, cli):
    nqueens.count(8, checkpoint=path)
    monkeypatch.setattr(tempfile, "tempdir", str(path.with_name("nowhere")))
    assert cli("merge", path).out == "92\n"
    assert cli("status", path).status == 0
    path.with_name("q.db-journal").write_bytes(bytes.fromhex("d9d505f9"))
    for command in "merge", "status":
        assert "takes a temporary copy" in cli(command, path).error()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SQLITE_IOERR_FSYNC", "disk I/O error"),
        ("SQLITE_BUSY", "database is locked"),
        ("SQLITE_CANTOPEN", "unable to open database file"),
        ("SQLITE_FULL", "database or disk is full"),
    ],
)
@pytest.mark.parametrize("step", ["load", "save"])
def test_an_error_names_only_its_true_cause(path, monkeypatch, name, text, step):
    def fail(*_):
        error = sqlite3.OperationalError(text)
        error.sqlite_errorname, error.sqlite_errorcode = name, getattr(sqlite3, name)
        raise error

    shutil.copy(DATA / "puzzle-v2.db", path)
    monkeypatch.setattr(schema_2, step, fail)
    monkeypatch.setitem(files._SCHEMAS, 2, schema_2.load)
    with pytest.raises(OSError, match=text) as caught:
        nqueens.count(nqueens.Puzzle(13, [(0, 0)]), checkpoint=path)
    message = str(caught.value).replace(str(path), "")
    assert "damaged" not in message
    assert "read-only" not in message
    assert ("full" in message) == (name == "SQLITE_FULL")


def test_a_file_that_is_always_caught_in_a_save_is_not_called_damaged(
    path, monkeypatch
):
    path.touch()
    monkeypatch.setattr(type(path), "read_bytes", lambda _: os.urandom(4096))
    with pytest.raises(OSError, match="keeps changing"):
        files.glance(path)
