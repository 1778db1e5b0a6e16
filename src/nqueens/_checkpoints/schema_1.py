"""Schema 1, which is read but no longer written. Its units are those of plan 1.

docs/checkpoint-format.md defines it.
"""

from hashlib import sha256
from sqlite3 import Connection

from nqueens._checkpoints.records import Contents, Identity, require
from nqueens._plans.job import Subject
from nqueens._running.parts import Result

APPLICATION_ID = 0x4E51434B  # "NQCK", in every schema
VERSION = 1
TABLES = "job", "units"


def checksum(*fields: object) -> str:
    """Return the check that a record stores of its other fields, in every schema."""
    return sha256(":".join(map(str, fields)).encode()).hexdigest()[:16]


def load(database: Connection) -> Contents:
    """Read and check every record."""
    jobs = database.execute("SELECT * FROM job").fetchall()
    require(
        len(jobs) == 1 and len(jobs[0]) == 8 and jobs[0][-1] == checksum(*jobs[0][:-1]),
        "its job record fails its check",
    )
    n, unique, digest, shard, shards, units_done, elapsed_ms, _ = jobs[0]
    results = []
    for unit, subtotal, unit_ms, check in database.execute(
        "SELECT unit, subtotal, elapsed_ms, checksum FROM units"
    ):
        sound = check == checksum(digest, unit, subtotal, unit_ms)
        require(sound, f"the subtotal of unit {unit} fails its check")
        results.append(Result(unit, None, int(subtotal), unit_ms / 1000, ""))
    require(len(results) == units_done, "units have been added or removed")
    identity = Identity(Subject(n, bool(unique)), 1, digest, shard, shards)
    return Contents(VERSION, identity, results, elapsed_ms / 1000)
