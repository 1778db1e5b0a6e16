"""The checkpoint file: one SQLite database. docs/checkpoint-format.md defines it.

Only SQLite may open the file. Closing any other handle to it would drop this
process's lock, which is what keeps a second count out.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic
from urllib.parse import quote

from nqueens._running import schema_1
from nqueens._running.records import Contents, DamageError, Identity
from nqueens._running.results import Result
from nqueens._running.schema_1 import VERSION

APPLICATION_ID = 0x4E51434B  # "NQCK"
SAVE_SECONDS = 2.0
IDLE_SAVE_SECONDS = 30.0  # with nothing new but the elapsed time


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
    # Not Path.as_uri, which would make a host of a server's name or of the ? in \\?\C:.
    uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=rw"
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

    try:
        return schema_1.load(database)
    except DamageError as fault:
        raise ValueError(f"{path} is damaged: {fault}") from None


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
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {VERSION}")
            schema_1.create(database, identity)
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
        elapsed = self.earlier_seconds + monotonic() - self._opened
        database = self._database
        if database.in_transaction:  # Ctrl-C came in the middle of the last save
            database.execute("ROLLBACK")
        database.execute("BEGIN")
        schema_1.save(database, self.identity, self._unsaved, elapsed)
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
