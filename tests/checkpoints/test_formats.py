"""Stored files keep opening. Each fixture was written by its format's release."""

import shutil
import subprocess
import sys

import pytest
from oracles import CLASSES, TOTALS
from stored import DATA, execute, stop_at

import nqueens
from nqueens._checkpoints import schema_2
from nqueens._checkpoints.files import read
from nqueens._checkpoints.schema_1 import checksum

FIRST_COLUMN = nqueens.Puzzle(13, queens=[(0, 0)])


def copy(name, folder):
    return shutil.copy(DATA / name, folder / name) and folder / name


def test_old_shards_merge_with_a_new_one(tmp_path, cli):
    old = [copy(f"shard-{i}-of-3-v1.db", tmp_path) for i in (1, 3)]
    cli("14 --shard 2/3 --checkpoint", new := tmp_path / "new.db")
    assert nqueens.merge([*old, new]) == TOTALS[14]
    assert cli("14 --shard 1/3 --checkpoint", old[0]).status == 0
    assert cli("verify --all", *old).status == cli("status", *old, new).status == 0
    # Nothing was left to do, so nothing was migrated.
    assert [path.read_bytes() for path in old] == [
        (DATA / p.name).read_bytes() for p in old
    ]


def test_resuming_migrates_every_unit(tmp_path):
    before = read(path := copy("half-finished-v1.db", tmp_path))
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(13, unique=True, checkpoint=path, progress=stop_at(0))
    after = read(path)
    assert (before.schema, after.schema) == (1, 2)
    assert (after.identity, after.results) == (before.identity, before.results)


@pytest.mark.slow
@pytest.mark.parametrize("statements", [2, 4, 9, 14])
@pytest.mark.usefixtures("either_lock")
def test_a_kill_during_a_migration_loses_nothing(tmp_path, statements):
    program = """if True:
        import os, sys, nqueens
        from nqueens._checkpoints import files
        connect, left = files.connect, [int(sys.argv[2])]

        def die_later(statement):
            if statement.startswith(("DROP", "CREATE", "INSERT", "DELETE")):
                left[0] -= 1
                left[0] or os._exit(9)

        def doomed(*arguments):
            database = connect(*arguments)
            database.execute("PRAGMA cache_size = 1")  # so that the file itself changes
            database.set_trace_callback(die_later)
            return database

        files.connect = doomed
        nqueens.count(13, unique=True, checkpoint=sys.argv[1])"""
    before = read(path := copy("half-finished-v1.db", tmp_path))
    assert (
        subprocess.run(
            [sys.executable, "-c", program, path, str(statements)]
        ).returncode
        == 9
    )
    assert (tmp_path / f"{path.name}-journal").exists()
    assert read(path) == before
    assert nqueens.count(13, unique=True, checkpoint=path) == CLASSES[13]
    assert read(path).subtotals.items() > before.subtotals.items()


def test_a_format_2_puzzle_resumes(tmp_path, backend):
    before = read(path := copy("puzzle-v2.db", tmp_path))
    expected = sum(board[0] == 0 for board in nqueens.solutions(13))
    assert nqueens.count(FIRST_COLUMN, checkpoint=path, backend=backend) == expected
    assert read(path).subtotals.items() > before.subtotals.items() > set()


@pytest.mark.slow
def test_a_format_2_file_with_parts_resumes(tmp_path, monkeypatch):
    """The first parts of n = 27 are in the file. Run the next, and one of those."""
    from nqueens._plans.stored import plan_1

    before = read(path := copy("parts-v2.db", tmp_path))
    job, ran = plan_1.job(27, False), []
    first = before.results[0]
    assert first.part is not None
    assert (
        job.units[first.unit].run(nqueens._backends.choose(None).counter(), first.part)
        == first.subtotal
    )

    def stop_once_it_moves(done, total):
        ran.append(done)
        if done > ran[0]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        nqueens.count(27, threads=1, checkpoint=path, progress=stop_once_it_moves)
    assert read(path).results[:-1] == before.results


def test_a_later_plan_needs_no_new_schema_and_is_named(tmp_path, cli):
    nqueens.count(8, checkpoint=(path := tmp_path / "q.db"))
    *fields, _ = execute(path, "SELECT * FROM job")[0]
    fields[3] = 3
    execute(path, "UPDATE job SET plan = 3, checksum = ?", checksum(*fields))
    assert read(path).schema == schema_2.VERSION
    for command in "8 --checkpoint", "merge", "status":
        assert "plan 3, which is newer" in cli(command, path).error()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE parts SET subtotal = subtotal + 1", "fails its check"),
        ("UPDATE parts SET part = part + 100", "fails its check"),
        ("DELETE FROM parts WHERE part = 0", "parts have been added or removed"),
        ("UPDATE job SET open_squares = 'ff'", "job record"),
    ],
)
def test_damage_to_format_2_is_refused(tmp_path, statement, message):
    execute(path := copy("parts-v2.db", tmp_path), statement)
    with pytest.raises(ValueError, match=message):
        read(path)


def test_a_part_that_its_unit_does_not_have_is_refused(tmp_path, cli):
    path = copy("parts-v2.db", tmp_path)
    unit, part, *rest, _ = execute(path, "SELECT * FROM parts")[0]
    assert cli("status", path).status == 0
    check = checksum(read(path).identity.digest, unit, 10**6, *rest)
    change = "UPDATE parts SET part = 1000000, checksum = ? WHERE unit = ? AND part = ?"
    execute(path, change, check, unit, part)
    assert "defines the work units differently" in cli("status", path).error()
