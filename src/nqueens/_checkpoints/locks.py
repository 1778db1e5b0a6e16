"""The lock that keeps a second count out of a checkpoint.

We lock the file ourselves, and tell SQLite not to. SQLite's own locking has two faults
for our purpose. It does not say why a lock failed. And it records its locks in memory,
so a forked child would believe that it held locks that it does not.
"""

import errno
import os
import stat
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import BinaryIO, TypeVar
from weakref import WeakKeyDictionary

from nqueens._base.errors import printable

# These are the bytes that SQLite would lock. Every release must lock the same ones.
_START, _LENGTH = 0x40000002, 510
_F_OFD_SETLK = 37  # Linux's number for it. Some builds of Python lack the name.

Value = TypeVar("Value")
# The checkpoints that this process has open, with the identity of each file on disk.
_files: WeakKeyDictionary[BinaryIO, os.stat_result | None] = WeakKeyDictionary()
_opening = RLock()


def _let_go_in_child() -> None:
    """In a forked child, close the inherited checkpoints, so that it holds no lock."""
    for file in _files:
        if not file.closed:
            with Path(os.devnull).open("rb") as nothing:
                os.dup2(nothing.fileno(), file.fileno(), inheritable=False)
    _files.clear()
    _opening._at_fork_reinit()  # type: ignore[attr-defined]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_opening.acquire,
        after_in_parent=_opening.release,
        after_in_child=_let_go_in_child,
    )


def check_is_file(path: Path) -> os.stat_result:
    """Refuse whatever cannot be a checkpoint, without opening it."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError(f"{printable(path)} is a folder, not a checkpoint")
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(
            f"{printable(path)} is a device or a pipe; "
            "a checkpoint must be a plain file"
        )
    return status


def while_locked(
    path: Path, to_write: bool, work: Callable[[BinaryIO], Value]
) -> Value:
    """Do some work on a file that no count is using. A writer keeps all others out.

    This is not a context manager, because Ctrl-C can interrupt one that is written in
    Python and leave the file locked. Here the lock ends when `with` closes the file.
    """
    status = check_is_file(path)
    with _open(path, to_write, status) as file:
        _files[file] = status
        for _ in _tries(path):
            try:
                _try_lock(file)
                break
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    continue
                if not file.writable():
                    break  # Without working locks, no count can be writing to it.
                raise OSError(
                    f"cannot lock {printable(path)} ({error.strerror}): its file "
                    "system has no working locks; keep it on a local disk, or have "
                    "locks turned on (NFS needs lockd, and Lustre the flock option)"
                ) from error
        return work(file)


def _open(path: Path, to_write: bool, status: os.stat_result) -> BinaryIO:
    """Open a checkpoint, once no other thread of this process has it open."""
    file = None
    for _ in _tries(path):
        with _opening:
            # On some systems, closing any handle to a file drops all of the process's
            # locks on it. So never open a second handle.
            ours = [s for other, s in list(_files.items()) if s and not other.closed]
            if not any(os.path.samestat(status, each) for each in ours):
                with suppress(OSError):  # A finished count may be read-only.
                    file = path.open("r+b", buffering=0) if to_write else None
                file = file or path.open("rb", buffering=0)
                _files[file] = None  # From now on, a forked child will close it.
                return file
    raise AssertionError("unreachable")


def _try_lock(file: BinaryIO) -> None:
    """Lock a file, or raise OSError at once.

    If the system allows, the lock belongs to this handle, and not to the whole process.
    """
    if sys.platform == "win32":
        import msvcrt

        file.seek(_START)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, _LENGTH)
        except OSError as error:  # Windows's errno is unreliable, so assume it is held.
            raise PermissionError(errno.EACCES, "locked") from error
        finally:
            file.seek(0)
        return None
    import fcntl

    kind = (fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH) | fcntl.LOCK_NB
    if sys.platform == "darwin" or "bsd" in sys.platform:
        # Here flock belongs to the handle, and also keeps out any lock on bytes.
        return fcntl.flock(file, kind)
    try:
        mode = fcntl.F_WRLCK if file.writable() else fcntl.F_RDLCK
        fcntl.fcntl(
            file, _F_OFD_SETLK, struct.pack("hhqqq", mode, 0, _START, _LENGTH, 0)
        )
    except OSError as error:
        if error.errno != errno.EINVAL:  # EINVAL means Linux is older than 3.15.
            raise
        fcntl.lockf(file, kind, _LENGTH, _START)
    return None


def _tries(path: Path) -> Iterator[None]:
    """Yield a few times, with pauses, and then raise an error that the file is in use.

    The pauses give a reader time to finish, or a killed count time to end.
    """
    for _ in range(6):
        yield
        time.sleep(0.05)
    raise OSError(
        f"{printable(path)} is in use by another count; `nqueens status` can read it"
    )
