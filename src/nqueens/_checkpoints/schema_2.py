"""Schema 2. It names its plan, and holds puzzles and the parts of long units.

docs/checkpoint-format.md defines it. Any other records would be another schema, in a
file of its own.
"""

from collections.abc import Iterable
from sqlite3 import Connection

from nqueens._checkpoints.records import Contents, Identity, require
from nqueens._checkpoints.schema_1 import checksum
from nqueens._plans.job import Subject
from nqueens._running.parts import Result

VERSION = 2
_EMPTY_BOARD = "all"
_CREATE = (
    """CREATE TABLE job (
        n INTEGER NOT NULL, is_unique INTEGER NOT NULL, open_squares TEXT NOT NULL,
        plan INTEGER NOT NULL, digest TEXT NOT NULL,
        shard INTEGER NOT NULL, shards INTEGER NOT NULL,
        units_done INTEGER NOT NULL, parts_done INTEGER NOT NULL,
        elapsed_ms INTEGER NOT NULL, checksum TEXT NOT NULL
    )""",
    """CREATE TABLE units (
        unit INTEGER PRIMARY KEY, subtotal TEXT NOT NULL, elapsed_ms INTEGER NOT NULL,
        backend TEXT NOT NULL, checksum TEXT NOT NULL
    )""",
    """CREATE TABLE parts (
        unit INTEGER NOT NULL, part INTEGER NOT NULL, subtotal TEXT NOT NULL,
        elapsed_ms INTEGER NOT NULL, backend TEXT NOT NULL, checksum TEXT NOT NULL,
        PRIMARY KEY (unit, part)
    ) WITHOUT ROWID""",
    f"PRAGMA user_version = {VERSION}",
)


def create(database: Connection) -> None:
    """Make the tables. A `save` must follow, in the same transaction."""
    for statement in _CREATE:
        database.execute(statement)


def save(
    database: Connection, identity: Identity, results: Iterable[Result], elapsed: float
) -> None:
    """Add results. A whole unit takes the place of its parts."""
    for unit, part, subtotal, seconds, backend in results:
        place = [unit] if part is None else [unit, part]
        fields = [*place, str(subtotal), round(1000 * seconds), backend]
        record = [*fields, checksum(identity.digest, *fields)]
        if part is None:
            database.execute("DELETE FROM parts WHERE unit = ?", place)
            database.execute(
                "INSERT OR REPLACE INTO units VALUES (?, ?, ?, ?, ?)", record
            )
        else:
            database.execute(
                "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?)", record
            )

    (n, unique, masks), *plan_and_shard = identity
    squares = _EMPTY_BOARD if masks is None else " ".join(map("{:x}".format, masks))
    done = database.execute(
        "SELECT (SELECT count(*) FROM units), (SELECT count(*) FROM parts)"
    ).fetchone()
    fields = [n, int(unique), squares, *plan_and_shard, *done, round(1000 * elapsed)]
    database.execute("DELETE FROM job")
    database.execute(
        "INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*fields, checksum(*fields)],
    )


def load(database: Connection) -> Contents:
    """Read and check every record."""
    jobs = database.execute("SELECT * FROM job").fetchall()
    require(
        len(jobs) == 1
        and len(jobs[0]) == 11
        and jobs[0][-1] == checksum(*jobs[0][:-1]),
        "its job record fails its check",
    )
    n, unique, squares, plan, digest, shard, shards, *done, elapsed_ms, _ = jobs[0]
    results = []
    for table, expected in zip(["units", "parts"], done, strict=True):
        records = database.execute(f"SELECT * FROM {table}").fetchall()
        require(len(records) == expected, f"{table} have been added or removed")
        for *fields, check in records:
            sound = check == checksum(digest, *fields)
            require(sound, f"the subtotal of unit {fields[0]} fails its check")
            unit, *part, subtotal, result_ms, backend = fields
            results.append(
                Result(
                    unit,
                    part[0] if part else None,
                    int(subtotal),
                    result_ms / 1000,
                    backend,
                )
            )
    masks = (
        None if squares == _EMPTY_BOARD else tuple(int(m, 16) for m in squares.split())
    )
    identity = Identity(Subject(n, bool(unique), masks), plan, digest, shard, shards)
    return Contents(VERSION, identity, results, elapsed_ms / 1000)
