"""Creates and reads checkpoint files, and turns SQLite's errors into clear ones."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from nqueens._base.errors import printable
from nqueens._checkpoints import journal, schema_1, schema_2
from nqueens._checkpoints.locks import check_is_file, while_locked
from nqueens._checkpoints.records import (
    Contents,
    DamageError,
    Identity,
    require,
)
from nqueens._checkpoints.schema_1 import APPLICATION_ID

_SCHEMAS = {schema_1.VERSION: schema_1.load, schema_2.VERSION: schema_2.load}
_LONGEST_PATH = 500  # SQLite allows 512 bytes, including the suffix "-journal".
_GLANCES = 5  # How many times `glance` tries to read a file that keeps changing.
_SECONDS_BETWEEN_GLANCES = 0.1


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except sqlite3.Error as error:
        name, message = (
            getattr(error, "sqlite_errorname", ""),
            f"cannot use {printable(path)}",
        )
        if name == "SQLITE_NOTADB":
            raise ValueError(f"{printable(path)} is not a checkpoint") from error
        if name.startswith("SQLITE_CORRUPT"):
            raise ValueError(f"{printable(path)} is damaged: {error}") from error
        places = [place for place in (path, path.parent) if place.exists()]
        is_refused = name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
        if is_refused and not all(os.access(place, os.W_OK) for place in places):
            raise OSError(f"{message}: it or its folder is read-only") from error
        # SQLite's own words are kept, because they may say that the disk is full.
        raise OSError(f"{message}: {error} ({name})") from error
    except DamageError as fault:
        raise ValueError(f"{printable(path)} is damaged: {fault}") from None
    except UnicodeDecodeError as error:  # SQLite's message quoted some damaged bytes.
        raise ValueError(
            f"{printable(path)} is damaged: its schema is unreadable"
        ) from error


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Open a database without SQLite's locks, so the caller must keep others out."""
    name = os.fsencode(path.absolute())
    if len(name) > _LONGEST_PATH:
        raise ValueError(
            f"{printable(path)}: SQLite takes a path of up to {_LONGEST_PATH} bytes"
        )
    # Path.as_uri will not do. On Windows it would treat the server in \\server\share,
    # or the ? in \\?\C:, as the URI's host, and SQLite refuses a host.
    uri = f"file:{quote(name, safe='')}?mode={mode}&nolock=1"
    if os.name == "posix":
        # Even with nolock, SQLite checks for a writer's lock before it undoes an
        # unfinished save. On systems where our own lock covers the whole file, it would
        # see that lock and skip the repair. The unix-none mode never checks.
        uri += "&vfs=unix-none"
    database = sqlite3.connect(uri, uri=True, isolation_level=None)
    # Without this, macOS calls a save done while it is still in the drive's cache.
    database.execute("PRAGMA fullfsync = ON")
    return database


def load(database: sqlite3.Connection, path: Path, size: int) -> Contents:
    """Check a database whose file has `size` bytes, and return its contents.

    `path` is used only in error messages.
    """

    def pragma(name: str) -> int:
        value: int = database.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    if not size:
        raise ValueError(
            f"{printable(path)} is empty, so no checkpoint; remove it to start anew"
        )
    if pragma("application_id") != APPLICATION_ID:
        raise ValueError(f"{printable(path)} is not a checkpoint")
    if (version := pragma("user_version")) > max(_SCHEMAS):
        raise ValueError(
            f"{printable(path)} has format {version}, and this nqueens reads up to "
            f"{max(_SCHEMAS)}: upgrade nqueens"
        )
    require(version in _SCHEMAS, "it has no format version")
    require(size >= pragma("page_count") * pragma("page_size"), "it has been cut short")
    verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    require(verdict == "ok", "it fails SQLite's integrity check")
    try:
        return _SCHEMAS[version](database)
    except sqlite3.OperationalError as error:
        # A missing table, or text that is not UTF-8, means damage. Other errors, such
        # as a failed disk, have codes of their own and are passed on.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        require(code != sqlite3.SQLITE_ERROR, str(error))
        raise


def read(path: Path) -> Contents:
    """Return a checkpoint's contents. Raise OSError if a count is using the file."""
    snapshot = while_locked(
        path, to_write=False, work=lambda file: (file.read(), journal.read(path))
    )
    return load_copy(path, *snapshot)


def glance(path: Path) -> Contents:
    """Return a checkpoint's contents, even if another process's count is using it.

    This takes no lock, so it may read the file in the middle of a save. If what it read
    fails the checks, it reads the file again.
    """
    check_is_file(path)
    before = None
    for _ in range(_GLANCES):
        snapshot = path.read_bytes(), journal.read(path)
        try:
            return load_copy(path, *snapshot)
        except (OSError, ValueError):
            if snapshot == before:  # The file is not changing, so the fault is real.
                raise
        before = snapshot
        time.sleep(_SECONDS_BETWEEN_GLANCES)
    raise OSError(f"{printable(path)} keeps changing while it is read; try again")


def load_copy(path: Path, data: bytes, its_journal: bytes) -> Contents:
    """Load a checkpoint from a copy of its bytes, so that the original is not changed.

    The copy is in memory if possible. With a journal it must be on disk, where SQLite
    can undo the unfinished save.
    """
    if not its_journal and hasattr(sqlite3.Connection, "deserialize"):
        with explaining(path), closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data or b"\0")
            return load(database, path, len(data))
    from tempfile import TemporaryDirectory

    try:
        with TemporaryDirectory() as folder, explaining(path):
            (copy := Path(folder, "copy")).write_bytes(data)
            journal.path_of(copy).write_bytes(its_journal)
            with closing(connect(copy)) as database:
                return load(database, path, len(data))
    except OSError as error:
        raise OSError(
            f"reading {printable(path)} takes a temporary copy, and that failed "
            f"({error.__cause__ or error}); set TMPDIR to a folder with room"
        ) from error


def create(path: Path, identity: Identity) -> None:
    """Create an empty checkpoint, unless the file exists.

    It is written under a temporary name, as a draft, and given its real name only when
    it is complete. So a killed process never leaves half a checkpoint.
    """
    with suppress(FileNotFoundError):
        path.stat()  # Unlike `exists`, this reports a loop of links or too long a name.
        return
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(
            f"cannot create {printable(path)}: its folder does not exist"
        )
    with suppress(FileNotFoundError):
        journal.path_of(path).lstat()  # This fails if that name would be too long.
    draft = path.with_name(f"{_draft_prefix(path)}{os.urandom(6).hex()}.tmp")
    try:
        with closing(connect(draft, "rwc")) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            schema_2.create(database)
            schema_2.save(database, identity, [], 0)
            database.execute("COMMIT")
        # If another process has just made the file, the lock decides who may use it.
        if not path.exists():
            _put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, path: Path) -> None:
    """Give a draft its real name, by a hard link, which never replaces a file."""
    journal.refuse_strangers(path)
    try:
        os.link(draft, path)
    except (OSError, AttributeError):  # Pyodide and Android have no `os.link`.
        if not path.exists():  # The system must lack hard links.
            draft.rename(path)


def _draft_prefix(path: Path) -> str:
    """Return how the names of a checkpoint's drafts start.

    It has a hash of the checkpoint's name, because the name itself may be too long.
    """
    return f".{sha256(os.fsencode(path.name)).hexdigest()[:16]}."


def remove_drafts(path: Path) -> None:
    """Remove the drafts left by processes that were killed during `create`."""
    path = Path(os.path.realpath(path))
    with suppress(OSError):
        for draft in list(path.parent.glob(f"{_draft_prefix(path)}*.tmp")):
            draft.unlink()
