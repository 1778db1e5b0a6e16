"""The lock that keeps a second count out of a checkpoint.

It is ours, and SQLite is told to take none. SQLite hides why a lock failed, and a
forked child would inherit its memory of locks that the child does not hold.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# FROZEN: the bytes that SQLite would lock, so that all releases see each other.
_START, _LENGTH = 0x40000002, 510

# A POSIX lock belongs to the process, and closing any handle to the file drops it. So
# while we hold a file, nothing else here may open it.
_locked_files: dict[tuple[int, int], object] = {}
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_locked_files.clear)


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


@contextmanager
def locked(path: Path, to_write: bool) -> Iterator[BinaryIO]:
    """Open a file that no count is using. A writer keeps all others out."""
    status, token = check_is_file(path), object()
    key = status.st_dev, status.st_ino
    for _ in _tries(path):
        if _locked_files.setdefault(key, token) is token:
            break
    try:
        with _open(path, to_write) as file:
            _lock(file, path)
            yield file
    finally:
        _locked_files.pop(key, None)


def _open(path: Path, to_write: bool) -> BinaryIO:
    if to_write:
        with suppress(OSError):  # a finished count needs only to be read
            return path.open("r+b", buffering=0)
    return path.open("rb", buffering=0)


def _lock(file: BinaryIO, path: Path) -> None:
    for _ in _tries(path):
        try:
            return _try_lock(file)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                if not file.writable():
                    return None  # where nothing can be locked, no count can be running
                raise OSError(
                    f"cannot lock {path} ({error.strerror}): its file system has no "
                    "working locks; keep it on a local disk, or have locks turned on "
                    "(NFS needs lockd, and Lustre the flock option)"
                ) from error
    return None


def _try_lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(_START)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, _LENGTH)
        except OSError as error:  # it has locks everywhere, but no dependable errno
            raise PermissionError(errno.EACCES, "locked") from error
        finally:
            file.seek(0)
    else:
        import fcntl

        kind = fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH
        fcntl.lockf(file, kind | fcntl.LOCK_NB, _LENGTH, _START)


def _tries(path: Path) -> Iterator[None]:
    """Allow a moment for a reader to finish, or for the last count to die."""
    for _ in range(6):
        yield
        time.sleep(0.05)
    raise OSError(f"{path} is in use by another count; `nqueens status` can read it")
