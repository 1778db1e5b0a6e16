"""The lock that keeps a second count out of a checkpoint.

It is ours, and SQLite is told to take none. SQLite hides why a lock failed, and a
forked child would inherit its memory of locks that the child does not hold.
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

# FROZEN: the bytes that SQLite would lock, so that all releases see each other.
_START, _LENGTH = 0x40000002, 510
_F_OFD_SETLK = 37  # Linux's, which a Python built on an old system does not name

Value = TypeVar("Value")
_files: WeakKeyDictionary[BinaryIO, os.stat_result | None] = WeakKeyDictionary()
_opening = RLock()


def _let_go_in_child() -> None:
    """Drop a child's share in the open files, which would keep them locked."""
    for file in _files:
        if not file.closed:
            with Path(os.devnull).open("rb") as nothing:
                os.dup2(nothing.fileno(), file.fileno(), inheritable=False)
    _files.clear()
    _opening._at_fork_reinit()  # type: ignore[attr-defined]


if sys.platform != "win32":
    os.register_at_fork(
        before=_opening.acquire,
        after_in_parent=_opening.release,
        after_in_child=_let_go_in_child,
    )


def check_is_file(path: Path) -> os.stat_result:
    """Refuse whatever cannot be a checkpoint, without opening it."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError(f"{path} is a folder, not a checkpoint")
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(
            f"{path} is a device or a pipe; a checkpoint must be a plain file"
        )
    return status


def while_locked(
    path: Path, to_write: bool, work: Callable[[BinaryIO], Value]
) -> Value:
    """Do some work on a file that no count is using. A writer keeps all others out.

    It is no context manager, because Ctrl-C can strike inside one that is written in
    Python, and leave it open. Here the lock ends with the file's own `with`.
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
                    break  # where nothing can be locked, no count can be running
                raise OSError(
                    f"cannot lock {path} ({error.strerror}): its file system has no "
                    "working locks; keep it on a local disk, or have locks turned on "
                    "(NFS needs lockd, and Lustre the flock option)"
                ) from error
        return work(file)


def _open(path: Path, to_write: bool, status: os.stat_result) -> BinaryIO:
    file = None
    for _ in _tries(path):
        with _opening:
            # Where a lock belongs to the process, closing a second handle drops it.
            ours = [s for other, s in list(_files.items()) if s and not other.closed]
            if not any(os.path.samestat(status, each) for each in ours):
                with suppress(OSError):  # a finished count needs only to be read
                    file = path.open("r+b", buffering=0) if to_write else None
                file = file or path.open("rb", buffering=0)
                _files[file] = None  # so that a child lets go of it, even now
                return file
    raise AssertionError("unreachable")


def _try_lock(file: BinaryIO) -> None:
    """Take a lock that belongs to the open file, where the system has such a one."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(_START)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, _LENGTH)
        except OSError as error:  # it has locks everywhere, but no dependable errno
            raise PermissionError(errno.EACCES, "locked") from error
        finally:
            file.seek(0)
        return None
    import fcntl

    kind = (fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH) | fcntl.LOCK_NB
    if sys.platform == "darwin" or "bsd" in sys.platform:
        return fcntl.flock(file, kind)  # which there also keeps out lockf
    try:
        mode = fcntl.F_WRLCK if file.writable() else fcntl.F_RDLCK
        fcntl.fcntl(
            file, _F_OFD_SETLK, struct.pack("hhqqq", mode, 0, _START, _LENGTH, 0)
        )
    except OSError as error:
        if error.errno != errno.EINVAL:  # which a kernel older than 3.15 gives
            raise
        fcntl.lockf(file, kind, _LENGTH, _START)
    return None


def _tries(path: Path) -> Iterator[None]:
    """Allow a moment for a reader to finish, or for the last count to die."""
    for _ in range(6):
        yield
        time.sleep(0.05)
    raise OSError(f"{path} is in use by another count; `nqueens status` can read it")
