"""Checkpoints as files: making and reading them, and saying what went wrong."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from nqueens._checkpoints import schema_1, schema_2
from nqueens._checkpoints.locks import check_is_file, while_locked
from nqueens._checkpoints.records import (
    Contents,
    DamageError,
    Identity,
    require,
)
from nqueens._checkpoints.schema_1 import APPLICATION_ID, checksum

_SCHEMAS = {schema_1.VERSION: schema_1.load, schema_2.VERSION: schema_2.load}
_LONGEST_PATH = 500  # bytes; SQLite takes 512, with the journal's suffix
_GLANCES = 5


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except sqlite3.Error as error:
        name, message = getattr(error, "sqlite_errorname", ""), f"cannot use {path}"
        if name == "SQLITE_NOTADB":
            raise ValueError(f"{path} is not a checkpoint") from error
        if name.startswith("SQLITE_CORRUPT"):
            raise ValueError(f"{path} is damaged: {error}") from error
        places = [place for place in (path, path.parent) if place.exists()]
        is_refused = name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
        if is_refused and not all(os.access(place, os.W_OK) for place in places):
            raise OSError(f"{message}: it or its folder is read-only") from error
        raise OSError(f"{message}: {error} ({name})") from error  # which may say "full"
    except DamageError as fault:
        raise ValueError(f"{path} is damaged: {fault}") from None
    except UnicodeDecodeError as error:  # from SQLite's message about a broken schema
        raise ValueError(f"{path} is damaged: its schema is unreadable") from error


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Open a database that the caller has locked, or that is the caller's alone."""
    name = os.fsencode(path.absolute())
    if len(name) > _LONGEST_PATH:
        raise ValueError(f"{path}: SQLite takes a path of up to {_LONGEST_PATH} bytes")
    # Not Path.as_uri, which would make a host of a server's name or the ? in \\?\C:.
    uri = f"file:{quote(name, safe='')}?mode={mode}&nolock=1"
    if os.name == "posix":
        # Even with nolock, SQLite asks the system whether a writer holds the file
        # before it undoes a save that was cut short. Where our own lock covers the
        # whole file, SQLite would see it and skip the repair. unix-none never asks.
        uri += "&vfs=unix-none"
    return sqlite3.connect(uri, uri=True, isolation_level=None)


def load(database: sqlite3.Connection, path: Path, size: int) -> Contents:
    """Check a database of `size` bytes, and read it. `path` is for errors."""

    def pragma(name: str) -> int:
        value: int = database.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    if not size:
        raise ValueError(f"{path} is empty, so no checkpoint; remove it to start anew")
    if pragma("application_id") != APPLICATION_ID:
        raise ValueError(f"{path} is not a checkpoint")
    if (version := pragma("user_version")) > max(_SCHEMAS):
        raise ValueError(
            f"{path} has format {version}, and this nqueens reads up to "
            f"{max(_SCHEMAS)}: upgrade nqueens"
        )
    require(version in _SCHEMAS, "it has no format version")
    require(size >= pragma("page_count") * pragma("page_size"), "it has been cut short")
    verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    require(verdict == "ok", "it fails SQLite's integrity check")
    try:
        return _SCHEMAS[version](database)
    except sqlite3.OperationalError as error:  # a missing table, or text that is none
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        require(code != sqlite3.SQLITE_ERROR, str(error))
        raise


def read(path: Path) -> Contents:
    """Return the contents of a checkpoint that no count is using."""
    both = while_locked(path, False, lambda file: (file.read(), _read_journal(path)))
    return _load_copy(path, *both)


def glance(path: Path) -> Contents:
    """Return a checkpoint's contents, even if another process's count is using it."""
    check_is_file(path)
    before = None
    for _ in range(_GLANCES):
        both = path.read_bytes(), _read_journal(path)
        try:
            return _load_copy(path, *both)
        except (OSError, ValueError):
            if both == before:  # and so it was not caught in the middle of a save
                raise
        before = both
        time.sleep(0.1)
    raise OSError(f"{path} keeps changing while it is read; try again")


def _read_journal(path: Path) -> bytes:
    with suppress(FileNotFoundError):
        return _journal(path).read_bytes()
    return b""


def _load_copy(path: Path, data: bytes, journal: bytes) -> Contents:
    """Read a copy: in memory, unless a save that was cut short must be undone."""
    if not journal and hasattr(sqlite3.Connection, "deserialize"):
        with explaining(path), closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data or b"\0")
            return load(database, path, len(data))
    from tempfile import TemporaryDirectory

    try:
        with TemporaryDirectory() as folder, explaining(path):
            (copy := Path(folder, "copy")).write_bytes(data)
            _journal(copy).write_bytes(journal)
            with closing(connect(copy)) as database:
                return load(database, path, len(data))
    except OSError as error:
        raise OSError(
            f"reading {path} takes a temporary copy, and that failed "
            f"({error.__cause__ or error}); set TMPDIR to a folder with room"
        ) from error


def _journal(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-journal")


def create(path: Path, identity: Identity) -> None:
    """Make the file if there is none: aside, so that a kill never leaves half."""
    with suppress(FileNotFoundError):
        path.stat()  # which names a loop of links, or too long a name
        return
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot create {path}: its folder does not exist")
    with suppress(FileNotFoundError):
        _journal(path).stat()  # its name must fit too
    draft = path.with_name(f".{checksum(path.name)}.{os.urandom(6).hex()}.tmp")
    try:
        with closing(connect(draft, "rwc")) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            schema_2.create(database)
            schema_2.save(database, identity, [], 0)
            database.execute("COMMIT")
        if not path.exists():  # else another process has made it, and the lock decides
            _put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, path: Path) -> None:
    # A journal that outlived its database would be played into the new one.
    _journal(path).unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:
        if not path.exists():  # so the file system has no hard links
            draft.rename(path)


def remove_drafts(path: Path) -> None:
    """Remove what a kill during `create` left, by this release or an earlier one."""
    path = Path(os.path.realpath(path))
    stems = f"{checksum(path.name)}|{re.escape(path.name)}"
    is_draft = re.compile(rf"\.({stems})\.[0-9a-f]{{12}}\.tmp").fullmatch
    with suppress(OSError):
        for draft in [entry for entry in path.parent.iterdir() if is_draft(entry.name)]:
            draft.unlink()
