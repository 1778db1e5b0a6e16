import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import processes
import pytest
from oracles import CLASSES, TOTALS
from stored import DATA, execute, run_shards, stop_at

import nqueens
from nqueens._checkpoints import schema_2
from nqueens._checkpoints.files import connect, read
from nqueens._checkpoints.schema_1 import checksum as checksum_of

VERSION_1 = DATA / "half-finished-v1.db"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def half(tmp_path):
    """A copy of the unique count of n = 13, as version 1 left it half way."""
    return Path(shutil.copy(VERSION_1, tmp_path / "half done #1 100%25 é.db"))


def test_version_1_resumes_on_every_backend(half, backend):
    before, calls = read(half), []
    count = nqueens.count(
        13,
        unique=True,
        backend=backend,
        checkpoint=half,
        progress=lambda done, total: calls.append(done / total),
    )
    after = read(half)
    assert count == nqueens.merge([half]) == CLASSES[13]
    assert 0.3 < calls[0] < 0.8
    assert before.subtotals.items() < after.subtotals.items()
    assert after.elapsed_seconds >= before.elapsed_seconds


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize("n", [0, 1, 2, 3, 8])
def test_small_boards(tmp_path, n, unique):
    path, expected = tmp_path / "q.db", (CLASSES if unique else TOTALS)[n]
    assert nqueens.count(n, unique=unique, checkpoint=path) == expected
    assert nqueens.count(n, unique=unique, checkpoint=str(path)) == expected
    assert nqueens.merge([path]) == expected
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_count_keeps_its_work_and_does_it_once(tmp_path, monkeypatch):
    from nqueens._running import parts

    path, ran, run_part = tmp_path / "q.db", [], parts.run_part
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(16, threads=2, checkpoint=path, progress=stop_at(0.4))
    saved = read(path).subtotals.keys()
    monkeypatch.setattr(
        parts, "run_part", lambda *a: ran.append(a[1].unit) or run_part(*a)
    )
    assert nqueens.count(16, threads=1, checkpoint=path) == TOTALS[16]
    assert saved
    assert saved.isdisjoint(ran)


def test_elapsed_time_carries_on(half, cli):
    *fields, _, _ = execute(half, "SELECT * FROM job")[0]
    hour = 3_600_000
    execute(
        half,
        "UPDATE job SET elapsed_ms = ?, checksum = ?",
        hour,
        checksum_of(*fields, hour),
    )
    assert (
        json.loads(cli("13 --unique --json --checkpoint", half).out)["seconds"] > 3600
    )


@pytest.mark.slow
def test_killed_at_random_moments_until_it_finishes(tmp_path):
    # Saving after every unit makes a kill in the middle of a save likely.
    program = """if True:
        import sys, nqueens, nqueens._checkpoints.checkpoint
        nqueens._checkpoints.checkpoint.SAVE_SECONDS = 0
        print(flush=True)
        print(nqueens.count(19, threads=2, checkpoint=sys.argv[1]))"""
    path, random, saved, kills = tmp_path / "q.db", Random(6), {}, 0
    while True:
        command = [sys.executable, "-c", program, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            process.stdout.readline()
            time.sleep(random.uniform(0, 0.01 * 1.5**kills))
            process.kill()
            out = process.stdout.read()
        if out:
            break
        assert process.returncode == (1 if os.name == "nt" else -9)
        kills += 1
        if path.exists():
            now = read(path).subtotals
            assert now.items() >= saved.items()
            saved = now
    assert int(out) == TOTALS[19]
    assert saved


def cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def sql(statement):
    return lambda path: execute(path, statement)


def another_database(path):
    path.unlink()
    execute(path, "CREATE TABLE notes (text)")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (cut(0), "is empty"),
        (cut(50), "not a checkpoint|damaged"),
        (cut(5000), "damaged"),
        (cut(-1), "damaged"),
        (lambda path: path.write_text("my notes\n" * 99), "not a checkpoint"),
        (another_database, "not a checkpoint"),
        (sql("PRAGMA user_version = 3"), "format 3.*upgrade"),
        (
            sql("UPDATE units SET subtotal = subtotal + 8 WHERE unit = 3"),
            "unit 3 fails",
        ),
        (sql("UPDATE units SET unit = 17 WHERE unit = 3"), "unit 17 fails"),
        (sql("DELETE FROM units WHERE unit = 3"), "added or removed"),
        (sql("UPDATE job SET n = 12"), "job record"),
        (sql("DROP TABLE units"), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(half, cli, damage, message):
    damage(half)
    before = half.read_bytes()
    with pytest.raises(ValueError, match=message):
        nqueens.count(13, unique=True, checkpoint=half)
    assert half.name in cli("13 --unique --checkpoint", half).error()
    assert half.name in cli("merge", half).error()
    assert half.read_bytes() == before
    assert list(half.parent.iterdir()) == [half]


def test_no_damaged_byte_gives_a_wrong_total(half):
    nqueens.count(13, unique=True, checkpoint=half)
    sound, random, outcomes = half.read_bytes(), Random(1), set()
    in_use = [at for at, byte in enumerate(sound) if byte]
    for at in random.sample(in_use, 300):
        flipped = sound[at] ^ 1 << random.randrange(8)
        half.write_bytes(sound[:at] + bytes([flipped]) + sound[at + 1 :])
        try:
            outcomes.add(nqueens.merge([half]))
        except (ValueError, OSError) as error:
            outcomes.add(half.name in str(error) and "refused")
    assert {"refused"} <= outcomes <= {"refused", CLASSES[13]}


@pytest.mark.parametrize("command", ["13", "14 --unique", "13 --unique --shard 1/2"])
def test_a_file_for_another_job(half, cli, command):
    assert "another job: n = 13, unique" in cli(f"{command} --checkpoint", half).error()
    assert half.read_bytes() == VERSION_1.read_bytes()


def test_paths_that_cannot_hold_a_checkpoint(tmp_path, cli):
    assert "is a folder" in cli("8 --checkpoint", tmp_path).error()
    assert "does not exist" in cli("8 --checkpoint", tmp_path / "no" / "q.db").error()


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize(
    ("obstacle", "message"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", "SQLITE_IOERR"),
        # Root may write anywhere, so drop the capability that lets it.
        (
            "os.chmod(folder, 0o555); ctypes.CDLL(None).capset("
            "struct.pack('Ii', 0x20080522, 0), bytes(24))",
            "read-only",
        ),
    ],
    ids=["file size limit", "read-only folder"],
)
def test_a_file_that_cannot_be_written(half, obstacle, message):
    out = processes.python(
        f"""
        import ctypes, os, resource, struct, sys, nqueens
        folder = os.path.dirname(sys.argv[1])
        nqueens.count(8, checkpoint=folder + "/warm.db")  # imports all that it needs
        os.remove(folder + "/warm.db")
        {obstacle}
        for path in sys.argv[1], folder + "/new.db":
            try:
                print(nqueens.count(13, unique=True, checkpoint=path))
            except OSError as error:
                print(error)
        """,
        half,
    )
    half.parent.chmod(0o755)
    assert [message in line for line in out.splitlines()] == [True, True], out
    assert half.read_bytes() == VERSION_1.read_bytes()
    assert nqueens.count(13, unique=True, checkpoint=half) == CLASSES[13]
    assert list(half.parent.iterdir()) == [half]


@pytest.mark.slow
def test_a_second_process_is_refused(tmp_path):
    path, refusals = tmp_path / "q.db", []

    def progress(done, total):
        if not refusals:
            with pytest.raises(OSError, match="in use"):
                nqueens.count(14, checkpoint=path)
            refusals.append(processes.run(14, "--checkpoint", path))

    assert nqueens.count(14, checkpoint=path, progress=progress) == TOTALS[14]
    assert (refusals[0].returncode, refusals[0].stdout) == (2, "")
    assert "in use by another count" in refusals[0].stderr


def test_shards_merge_only_when_all_are_there(tmp_path, cli):
    paths = run_shards(cli, tmp_path, "15 --unique", 8)
    assert cli("merge", *paths, paths[0]) == (0, f"{CLASSES[15]}\n", "")
    assert "shards: 2, 4-7 (of 8)" in cli("merge", *paths[0:3:2], paths[7]).error(3)
    with pytest.raises(nqueens.IncompleteError, match="shards: 1 "):
        nqueens.merge(paths[1:])


def test_more_shards_than_units(tmp_path, cli):
    assert nqueens.merge(run_shards(cli, tmp_path, "6", 3)) == 4


def test_merge_refuses_files_that_disagree(tmp_path, cli, half):
    assert "resume the count" in cli("merge", half).error(3)
    first, second = run_shards(cli, tmp_path, "13", 2)
    assert "another job" in cli("merge", first, half).error()

    forged = Path(shutil.copy(first, tmp_path / "forged.db"))
    unit = min(read(first).subtotals)
    checksum = checksum_of(read(first).identity.digest, unit, 7, 0, "")
    change = "UPDATE units SET subtotal = 7, elapsed_ms = 0, backend = '', "
    change += "checksum = ? WHERE unit = ?"
    execute(forged, change, checksum, unit)
    assert f"disagree about unit {unit}" in cli("merge", first, second, forged).error()


def test_merge_wants_a_list_of_paths():
    with pytest.raises(TypeError, match="list of paths"):
        nqueens.merge("q.db")
    with pytest.raises(ValueError, match="at least one"):
        nqueens.merge([])


def spellings(path):
    """Other names for a file, which a careless URI would garble."""
    if os.name == "nt":
        drive, rest = os.path.splitdrive(path)
        return [rf"\\?\{path}", rf"\\.\{path}", rf"\\localhost\{drive[0]}${rest}"]
    return [f"/{path}", shutil.copy(path, path.with_name("what?mode=ro.db"))]


def test_a_checkpoint_by_any_of_its_names(half):
    # The administrative share is there only if the system offers it.
    names = [name for name in spellings(half) if Path(name).exists()]
    assert len(names) >= 2
    for name in names:
        assert nqueens.count(13, unique=True, checkpoint=name) == CLASSES[13]
        assert nqueens.merge([name]) == CLASSES[13]


@pytest.mark.skipif(os.name != "nt", reason="other systems' shells expand wildcards")
def test_merge_expands_wildcards_on_windows(tmp_path, cli):
    (folder := tmp_path / "run [1]").mkdir()
    run_shards(cli, folder, "13", 2)
    for pattern in folder / "*.db", folder / "?-of-2.db", rf"\\?\{folder}\*.db":
        assert cli("merge", pattern) == (0, f"{TOTALS[13]}\n", "")
    assert "no file matches" in cli("merge", folder / "*.txt").error()


@linux_only
def test_a_name_that_is_not_utf_8(half, cli):
    old = half.rename(half.with_name(os.fsdecode(b"caf\xe9.db")))
    new = old.with_name(os.fsdecode(b"th\xe9.db"))
    for path in old, new:
        assert cli("13 --unique --checkpoint", path).out == f"{CLASSES[13]}\n"
        assert cli("merge", path).out == f"{CLASSES[13]}\n"
    assert "caf\\udce9.db is for another job" in cli("8 --checkpoint", old).error()


@linux_only
@pytest.mark.parametrize("command", ["8 --checkpoint", "merge", "check", "8 --puzzle"])
def test_an_error_escapes_the_control_characters_in_a_name(tmp_path, cli, command):
    (folder := tmp_path / "a\nb\x1b[2J é").mkdir()
    assert "a\\nb\\x1b[2J é" in cli(command, folder).error()
    with pytest.raises(OSError, match=r"a\\nb\\x1b\[2J é is a folder"):
        nqueens.merge([folder])


def test_a_save_is_flushed_from_the_drives_cache(half):
    with closing(connect(half)) as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("lacking", ["the file system", "Python"])
def test_without_hard_links(tmp_path, monkeypatch, lacking):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    if lacking == "Python":
        monkeypatch.delattr(os, "link")
    assert nqueens.count(9, checkpoint=tmp_path / "q.db") == TOTALS[9]
    assert [path.name for path in tmp_path.iterdir()] == ["q.db"]


def test_a_save_that_ctrl_c_cut_short_is_made_again(tmp_path, monkeypatch):
    def interrupted_once(database, identity, results, elapsed, save=schema_2.save):
        save(database, identity, results, elapsed)
        if results and not cut_short:
            cut_short.extend(results)
            raise KeyboardInterrupt

    cut_short = []
    monkeypatch.setattr("nqueens._checkpoints.checkpoint.SAVE_SECONDS", 0)
    monkeypatch.setattr(schema_2, "save", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(14, checkpoint=tmp_path / "q.db")
    assert list(read(tmp_path / "q.db").subtotals) == [cut_short[0].unit]
