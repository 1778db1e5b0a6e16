"""Schema 1: the records of a checkpoint in format 1. Its units are those of plan 1.

FROZEN. docs/checkpoint-format.md defines it. Other records are another schema, in a
file of its own.
"""

from collections.abc import Iterable
from hashlib import sha256
from sqlite3 import Connection

from nqueens._running.records import Contents, DamageError, Identity
from nqueens._running.results import Result

VERSION = 1
_CREATE = (
    """CREATE TABLE job (
        n INTEGER NOT NULL, is_unique INTEGER NOT NULL, plan TEXT NOT NULL,
        shard INTEGER NOT NULL, shards INTEGER NOT NULL,
        units_done INTEGER NOT NULL, elapsed_ms INTEGER NOT NULL, checksum TEXT NOT NULL
    )""",
    """CREATE TABLE units (
        unit INTEGER PRIMARY KEY, subtotal TEXT NOT NULL, elapsed_ms INTEGER NOT NULL,
        checksum TEXT NOT NULL
    )""",
)


def _checksum(*fields: object) -> str:
    return sha256(":".join(map(str, fields)).encode()).hexdigest()[:16]


def _job_row(identity: Identity, units_done: int, seconds: float) -> tuple[object, ...]:
    n, unique, *rest = identity
    fields = n, int(unique), *rest, units_done, round(1000 * seconds)
    return *fields, _checksum(*fields)


def create(database: Connection, identity: Identity) -> None:
    """Write the records of a count that has not begun."""
    for statement in _CREATE:
        database.execute(statement)
    row = _job_row(identity, 0, 0)
    database.execute("INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def save(
    database: Connection, identity: Identity, results: Iterable[Result], elapsed: float
) -> None:
    """Add finished units."""
    for unit, subtotal, seconds in results:
        fields = unit, str(subtotal), round(1000 * seconds)
        row = *fields, _checksum(identity.digest, *fields)
        database.execute("INSERT OR REPLACE INTO units VALUES (?, ?, ?, ?)", row)
    (units_done,) = database.execute("SELECT count(*) FROM units").fetchone()
    database.execute(
        "UPDATE job SET units_done = ?, elapsed_ms = ?, checksum = ?",
        _job_row(identity, units_done, elapsed)[-3:],
    )


def load(database: Connection) -> Contents:
    """Read and check every record."""

    def require(sound: bool, fault: str) -> None:
        if not sound:
            raise DamageError(fault)

    jobs = database.execute("SELECT * FROM job").fetchall()
    require(
        len(jobs) == 1
        and len(jobs[0]) == 8
        and jobs[0][-1] == _checksum(*jobs[0][:-1]),
        "its job record fails its check",
    )
    n, unique, digest, shard, shards, units_done, elapsed_ms, _ = jobs[0]
    subtotals = {}
    for unit, subtotal, unit_ms, checksum in database.execute(
        "SELECT unit, subtotal, elapsed_ms, checksum FROM units"
    ):
        sound = checksum == _checksum(digest, unit, subtotal, unit_ms)
        require(sound, f"the subtotal of unit {unit} fails its check")
        subtotals[unit] = int(subtotal)
    require(len(subtotals) == units_done, "units have been added or removed")
    identity = Identity(n, bool(unique), digest, shard, shards)
    return Contents(identity, subtotals, elapsed_ms / 1000)
