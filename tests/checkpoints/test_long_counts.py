"""Watching, checking and stopping a long count, and what its file system may do."""

import errno
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import processes
import pytest
from oracles import TOTALS
from stored import execute, run_shards, stop_at

import nqueens
from nqueens import Puzzle, _compiled
from nqueens._checkpoints import locks
from nqueens._checkpoints.files import glance, read
from nqueens._checkpoints.merge import Merged
from nqueens._checkpoints.schema_1 import checksum
from nqueens._plans.stored import plan_1
from nqueens._running import executors, parts

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "q.db"


def test_finished_parts_are_kept_and_done_once(small_parts, path, monkeypatch):
    ran, run_part = [], parts.run_part
    monkeypatch.setattr(parts, "run_part", lambda *a: ran.append(a[1]) or run_part(*a))
    with pytest.raises(KeyboardInterrupt) as stop:
        nqueens.count(14, threads=1, checkpoint=path, progress=stop_at(0.2))
    assert f"saved in {path}" in stop.value.__notes__[0]
    assert any(result.part is not None for result in read(path).results)
    shares, saved = [], {result[:2] for result in read(path).results}
    ran.clear()
    merged = Merged([path], read)
    assert merged.share_done() >= 0.2  # which counts the parts too
    count = nqueens.count(
        14, threads=1, checkpoint=path, progress=lambda *a: shares.append(a[0] / a[1])
    )
    assert count == nqueens.merge([path]) == TOTALS[14]
    assert len(ran) == len(set(ran) - saved)
    assert 0.2 <= shares[0] < shares[-1] == 1
    assert all(result.part is None for result in read(path).results)


def test_a_unique_count_keeps_the_parts_of_its_extra_units(small_parts, path):
    extra = plan_1.job(14, True).units[-1]
    total = sum(unit.effort for unit in plan_1.job(14, True).units)
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(
            14,
            unique=True,
            threads=1,
            checkpoint=path,
            progress=stop_at(1 - extra.effort / 2 / total),
        )
    assert any(result.part is not None for result in read(path).results)
    assert nqueens.count(14, unique=True, checkpoint=path) == 45752


def test_parts_go_to_executors(small_parts, monkeypatch):
    ran, run_part = [], executors.run_part
    monkeypatch.setattr(
        executors, "run_part", lambda *a: ran.append(a[1]) or run_part(*a)
    )
    executors._rebuild.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        assert nqueens.count(14, executor=pool) == TOTALS[14]
    executors._rebuild.cache_clear()
    assert any(part.part for part in ran)


def test_puzzles_in_shards_give_the_counts_by_first_column(tmp_path, cli):
    for column in range(1, 6):
        (folder := tmp_path / str(column)).mkdir()
        paths = run_shards(cli, folder, f"10 --queen 1,{column}", 2)
        assert nqueens.merge(paths) == [64, 48, 65, 93, 92][column - 1]  # A059963
    for other in "10 --queen 1,1", "10", "10 --queen 1,5 --block 10,1":
        assert (
            "another job" in cli(f"{other} --shard 1/2 --checkpoint", paths[0]).error()
        )
    assert "another job" in cli("merge", paths[0], tmp_path / "1" / "2-of-2.db").error()


@pytest.mark.parametrize(
    ("puzzle", "count"), [(Puzzle(0), 1), (Puzzle(8, [(0, 0), (1, 1)]), 0)]
)
def test_puzzles_with_next_to_nothing_to_do(path, cli, puzzle, count):
    assert nqueens.count(puzzle, checkpoint=path) == nqueens.merge([path]) == count
    assert "100.0%" in cli("status", path).out
    assert cli("verify", path).status == 0


def test_json_says_how_many_units_were_computed(path, cli):
    first, again = (
        json.loads(cli("14 --json --checkpoint", path).out) for _ in range(2)
    )
    assert (first["units_computed"], again["units_computed"]) == (
        len(read(path).results),
        0,
    )


def test_status_of_some_shards(tmp_path, cli):
    paths = run_shards(cli, tmp_path, "17", 4)  # each takes some milliseconds
    before = [p.read_bytes() for p in paths]
    status = json.loads(cli("status --json", paths[0], paths[2]).out)
    assert (status["n"], status["missing_shards"]) == (17, [2, 4])
    assert (
        status["units_done"]
        == sum(len(read(p).results) for p in paths[::2])
        < status["units"]
    )
    assert 0.3 < status["share_done"] < 0.7
    assert status["seconds"] == sum(read(p).elapsed_seconds for p in paths[::2])
    # This must not divide by the seconds, which a coarse clock can make zero.
    in_all = status["seconds"] + status["seconds_left"]
    assert status["seconds"] == pytest.approx(status["share_done"] * in_all)
    assert "shards:  2, 4 of 4 missing" in cli("status", paths[0], paths[2]).out
    assert "100.0%" in cli("status", *paths).out
    assert [p.read_bytes() for p in paths] == before


@pytest.mark.slow
def test_status_of_a_running_count(path, monkeypatch):
    monkeypatch.setattr("nqueens._checkpoints.checkpoint.SAVE_SECONDS", 0)
    seen = []

    def look(done, total):
        if done > total / 2 and not seen:
            seen.append(json.loads(processes.run("status", "--json", path).stdout))
            assert "in use" in processes.run("merge", path).stderr

    assert nqueens.count(15, threads=1, checkpoint=path, progress=look) == TOTALS[15]
    assert 0.5 < seen[0]["share_done"] < 1


def test_verify_finds_a_wrong_subtotal_under_a_right_checksum(path, cli):
    nqueens.count(14, unique=True, checkpoint=path)
    stored = read(path)
    assert cli("verify --all", path).out.endswith("all agree\n")
    assert cli("verify", path).out.startswith(
        f"recomputed 1 of {len(stored.results)} stored"
    )
    wrong = stored.subtotals[3] + 8
    check = checksum(stored.identity.digest, 3, wrong, 0, "x")
    change = "UPDATE units SET subtotal = ?, elapsed_ms = 0, backend = 'x', "
    change += "checksum = ? WHERE unit = 3"
    execute(path, change, wrong, check)
    status, out, _ = cli("verify --units 999", path)
    assert status == 1
    assert out.startswith(f"unit 3 of {path} holds {wrong}, but comes to {wrong - 8}\n")


def test_verify_takes_another_kernel(kernel, path, cli):
    nqueens.count(12, backend=kernel, checkpoint=path)
    assert (f" on {kernel} " in cli("verify", path).out) == (
        len(_compiled.KERNELS) == 1
    )


@pytest.mark.parametrize("k", [4, 5], ids=["usually tallied", "usually sieved"])
def test_verify_takes_the_join_that_its_kernel_would_not_choose(k):
    from nqueens._plans.stored.plan_1 import Plan

    plan = Plan(16)
    box = plan.box([bounds for bounds in plan.all_bounds if bounds.k == k][-1])

    def sieves(checking):
        counter = _compiled.Counter("portable", checking)
        counter.count_box(box)
        return counter.split.events_seen()["sieve_hits"] > 0

    assert (sieves(False), sieves(True)) == (k == 5, k == 4)


def test_verify_needs_a_finished_unit(path, cli):
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(14, checkpoint=path, progress=stop_at(0))
    assert "nothing to verify" in cli("verify", path).error(3)
    assert "not known yet" in cli("status", path).out


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_and_says_how_to_resume(path, name):
    number = getattr(signal, name)
    program = f"""if True:
        import os, signal, sys
        from nqueens._cli import main
        from nqueens._checkpoints.checkpoint import Checkpoint
        signal.signal({number:d}, signal.SIG_DFL)
        note = Checkpoint.note
        kill = lambda: os.kill(os.getpid(), {number:d})
        Checkpoint.note = lambda self, result: note(self, result) or result and kill()
        sys.exit(main(["20", "--checkpoint", sys.argv[1]]))"""
    done = subprocess.run(
        [sys.executable, "-c", program, path], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (128 + number, "")
    assert f"interrupted; the work so far is saved in {path}; run" in done.stderr
    assert read(path).results


@posix_only
def test_a_signal_that_is_ignored_stays_so():
    from nqueens._cli.signals import stopping_gently

    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with stopping_gently():
        during = signal.getsignal(signal.SIGHUP)
    assert during == signal.signal(signal.SIGHUP, before) == signal.SIG_IGN


def test_no_thread_works_until_all_have_started(path, monkeypatch):
    import threading

    events, start, run_part = [], threading.Thread.start, parts.run_part
    monkeypatch.setattr(
        threading.Thread, "start", lambda t: start(t) or events.append("start")
    )
    monkeypatch.setattr(
        parts, "run_part", lambda *a: events.append("work") or run_part(*a)
    )
    assert nqueens.count(17, threads=16, checkpoint=path) == TOTALS[17]
    assert events.index("work") == 16


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_file_system_without_locks(path, cli, monkeypatch, code):
    def fail(file):
        raise OSError(code, os.strerror(code))

    nqueens.count(8, checkpoint=(done := path.with_name("done.db")))
    monkeypatch.setattr(locks, "_try_lock", fail)
    assert (
        "no working locks; keep it on a local disk"
        in cli("8 --checkpoint", path).error()
    )
    assert nqueens.merge([done]) == 92


@posix_only
@pytest.mark.parametrize("command", ["8 --checkpoint", "merge", "status", "verify"])
def test_paths_that_are_no_plain_file(path, cli, command):
    path.symlink_to(path)
    assert os.strerror(errno.ELOOP) in cli(command, path).error()
    assert (
        os.strerror(errno.ENAMETOOLONG)
        in cli(command, path.with_name("q" * 300)).error()
    )
    message = cli(command, os.devnull).error()
    assert "is a device" in message
    assert "remove" not in message


@posix_only
def test_long_names(tmp_path, cli):
    assert cli("8 --checkpoint", tmp_path / ("q" * 247)).out == "92\n"
    assert (
        os.strerror(errno.ENAMETOOLONG)
        in cli("8 --checkpoint", tmp_path / ("q" * 250)).error()
    )
    (deep := tmp_path / ("a" * 250) / ("b" * 250)).mkdir(parents=True)
    assert "up to 500 bytes" in cli("8 --checkpoint", deep / "q.db").error()


@posix_only
def test_a_file_deleted_mid_count(path):
    with pytest.raises(OSError, match="deleted, moved or replaced"):
        nqueens.count(
            14, checkpoint=path, progress=lambda *_: path.unlink(missing_ok=True)
        )


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
def test_a_network_drive_that_renumbers_its_files(path, monkeypatch):
    monkeypatch.setattr(os.path, "samestat", lambda *_: False)
    assert nqueens.count(8, checkpoint=path) == 92


@pytest.mark.slow
def test_a_kill_during_creation_leaves_nothing_for_ever(path):
    program = "import os, sys, nqueens; os.link = lambda *_: os._exit(9); "
    subprocess.run(
        [
            sys.executable,
            "-c",
            program + "nqueens.count(8, checkpoint=sys.argv[1])",
            path,
        ]
    )
    assert len(list(path.parent.iterdir())) == 1
    (mine := path.with_name(".q.db.notes.tmp")).touch()
    assert nqueens.count(8, checkpoint=path) == 92
    assert sorted(path.parent.iterdir()) == [mine, path]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_worker_does_not_inherit_the_lock(path):
    out = processes.python(
        """
        import sys, nqueens
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            nqueens.count(12, checkpoint=sys.argv[1], executor=pool)
            print(pool.submit(nqueens.merge, [sys.argv[1]]).result())
            print(pool.submit(nqueens.count, 12, checkpoint=sys.argv[1]).result())
        """,
        path,
    )
    assert out == "14200\n14200\n"


@pytest.mark.slow
@pytest.mark.usefixtures("either_lock")
def test_sqlites_own_lock_keeps_us_out(path):
    nqueens.count(8, checkpoint=path)
    program = "import sqlite3, sys; d = sqlite3.connect(sys.argv[1]); "
    program += "d.execute('BEGIN EXCLUSIVE'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, path], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(OSError, match="in use"):
            nqueens.count(8, checkpoint=path)
        assert glance(path).subtotals
        holder.communicate(b"\n")
