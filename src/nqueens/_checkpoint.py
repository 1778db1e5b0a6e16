"""The checkpoint file: one SQLite database. docs/long-counts.md gives the format.

Only SQLite may open the file. Closing any other handle to it would drop this
process's lock, which is what keeps a second count out.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from nqueens._format import VERSION
from nqueens._runner import Result

APPLICATION_ID = 0x4E51434B  # "NQCK"
SAVE_SECONDS = 2.0
IDLE_SAVE_SECONDS = 30.0  # with nothing new but the elapsed time

_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    CREATE TABLE job (
        n INTEGER NOT NULL, is_unique INTEGER NOT NULL, plan TEXT NOT NULL,
        shard INTEGER NOT NULL, shards INTEGER NOT NULL,
        units_done INTEGER NOT NULL, elapsed_ms INTEGER NOT NULL, checksum TEXT NOT NULL
    );
    CREATE TABLE units (
        unit INTEGER PRIMARY KEY, subtotal TEXT NOT NULL, elapsed_ms INTEGER NOT NULL,
        checksum TEXT NOT NULL
    );
"""


class Identity(NamedTuple):
    """Which count a file belongs to, and which share of it."""

    n: int
    unique: bool
    plan: str
    shard: int
    shards: int

    def describe(self) -> str:
        """Name the job as a user would."""
        unique = ", unique" * self.unique
        shard = f", shard {self.shard}/{self.shards}" * (self.shards > 1)
        return f"n = {self.n}{unique}{shard}"


class Contents(NamedTuple):
    """All that a file holds, once it has passed every check."""

    identity: Identity
    subtotals: dict[int, int]
    elapsed_seconds: float


def _checksum(*fields: object) -> str:
    return sha256(":".join(map(str, fields)).encode()).hexdigest()[:16]


def _job_row(identity: Identity, units_done: int, seconds: float) -> tuple[object, ...]:
    n, unique, *rest = identity
    fields = n, int(unique), *rest, units_done, round(1000 * seconds)
    return *fields, _checksum(*fields)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise OSError(f"{path} is in use by another count") from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise OSError(f"cannot use {path}: {error}; is the disk full?") from error
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise OSError(
                f"cannot use {path}: {error}; is it or its folder read-only?"
            ) from error
        if name == "SQLITE_NOTADB":
            raise ValueError(f"{path} is not a checkpoint") from error
        raise ValueError(f"{path} is damaged: {error}") from error
    except UnicodeDecodeError as error:  # from SQLite's message about a broken schema
        raise ValueError(f"{path} is damaged: its schema is unreadable") from error


def _connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists. The wait covers a process that is just dying."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, not a checkpoint")
    if path.stat().st_size == 0:
        raise ValueError(
            f"{path} is empty, so not a checkpoint; remove it to start anew"
        )
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=0.3, isolation_level=None)


def _load(database: sqlite3.Connection, path: Path) -> Contents:
    def pragma(name: str) -> int:
        value: int = database.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    def require(sound: bool, fault: str) -> None:
        if not sound:
            raise ValueError(f"{path} is damaged: {fault}")

    if pragma("application_id") != APPLICATION_ID:
        raise ValueError(f"{path} is not a checkpoint")
    if (version := pragma("user_version")) > VERSION:
        raise ValueError(
            f"{path} has format {version}, and this nqueens reads up to {VERSION}: "
            "upgrade nqueens"
        )
    require(version == VERSION, "it has no format version")
    whole_size = pragma("page_count") * pragma("page_size")
    require(path.stat().st_size >= whole_size, "it has been cut short")
    verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    require(verdict == "ok", "it fails SQLite's integrity check")

    jobs = database.execute("SELECT * FROM job").fetchall()
    require(
        len(jobs) == 1
        and len(jobs[0]) == 8
        and jobs[0][-1] == _checksum(*jobs[0][:-1]),
        "its job record fails its check",
    )
    n, unique, plan, shard, shards, units_done, elapsed_ms, _ = jobs[0]
    subtotals = {}
    for unit, subtotal, unit_ms, checksum in database.execute(
        "SELECT unit, subtotal, elapsed_ms, checksum FROM units"
    ):
        sound = checksum == _checksum(plan, unit, subtotal, unit_ms)
        require(sound, f"the subtotal of unit {unit} fails its check")
        subtotals[unit] = int(subtotal)
    require(len(subtotals) == units_done, "units have been added or removed")
    identity = Identity(n, bool(unique), plan, shard, shards)
    return Contents(identity, subtotals, elapsed_ms / 1000)


def read(path: Path) -> Contents:
    """Return a checkpoint's contents."""
    with _explaining(path), closing(_connect(path)) as database:
        database.execute("BEGIN")
        return _load(database, path)


def _create(path: Path, identity: Identity) -> None:
    """Make the file aside and link it in, so that a kill never leaves half of one."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot create {path}: its folder does not exist")
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as database:
            database.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {_SCHEMA}")
            row = _job_row(identity, 0, 0)
            database.execute("INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            database.execute("COMMIT")
        if path.exists():
            return  # another process has just made it, and the lock will decide
        # A journal that outlived its database would be played into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        except OSError:  # the file system has no hard links
            draft.rename(path)
    finally:
        with suppress(OSError):
            draft.unlink()


class Checkpoint:
    """A file that this process has locked, and saves finished units to."""

    def __init__(self, database: sqlite3.Connection, contents: Contents) -> None:
        self._database = database
        self.identity, self.subtotals, self.earlier_seconds = contents
        self._unsaved: list[Result] = []
        self._opened = self._saved_at = monotonic()

    def note(self, result: Result | None) -> None:
        """Take a result, or a tick, and save if it is time to."""
        if result:
            self._unsaved.append(result)
        interval = SAVE_SECONDS if self._unsaved else IDLE_SAVE_SECONDS
        if monotonic() - self._saved_at >= interval:
            self.save()

    def save(self) -> None:
        """Write the new results in one transaction. It is safe to try again."""
        rows = []
        for unit, subtotal, seconds in self._unsaved:
            fields = unit, str(subtotal), round(1000 * seconds)
            rows.append((*fields, _checksum(self.identity.plan, *fields)))
        elapsed = self.earlier_seconds + monotonic() - self._opened
        database = self._database
        if database.in_transaction:  # Ctrl-C came in the middle of the last save
            database.execute("ROLLBACK")
        database.execute("BEGIN")
        database.executemany("INSERT OR REPLACE INTO units VALUES (?, ?, ?, ?)", rows)
        (units_done,) = database.execute("SELECT count(*) FROM units").fetchone()
        database.execute(
            "UPDATE job SET units_done = ?, elapsed_ms = ?, checksum = ?",
            _job_row(self.identity, units_done, elapsed)[-3:],
        )
        database.execute("COMMIT")
        self._unsaved, self._saved_at = [], monotonic()


@contextmanager
def resume(path: Path, identity: Identity, units: set[int]) -> Iterator[Checkpoint]:
    """Open or create the checkpoint for these units, and save it on the way out."""
    with _explaining(path):
        if not path.exists():
            _create(path, identity)
        with closing(_connect(path)) as database:
            # Take the lock, and then keep it until the file is closed. In the other
            # order, two counts that start together could each shut the other out.
            database.execute("BEGIN EXCLUSIVE")
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            contents = _load(database, path)
            database.execute("ROLLBACK")
            if contents.identity.describe() != identity.describe():
                raise ValueError(
                    f"{path} is for another job: {contents.identity.describe()}, "
                    f"not {identity.describe()}"
                )
            if contents.identity != identity or not units >= contents.subtotals.keys():
                raise ValueError(f"{path} defines the work units differently")
            checkpoint = Checkpoint(database, contents)
            if units == contents.subtotals.keys():
                yield checkpoint  # finished, so it may as well be read-only
                return
            checkpoint.save()  # learn now, not after hours, if it cannot be written
            try:
                yield checkpoint
            finally:
                checkpoint.save()
