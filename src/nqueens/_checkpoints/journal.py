"""Tells a checkpoint's journal from any other file that happens to have its name.

During a save, SQLite keeps the old data in a second file, the journal, whose name is
the checkpoint's with "-journal" added. If the process is killed, the journal is left
behind, and SQLite later uses it to undo the unfinished save. But SQLite overwrites or
deletes whatever has that name, so we must look at the file before SQLite does.
"""

import os
import stat
import struct
from pathlib import Path

from nqueens._base.errors import printable

# A journal's header has a signature, three counts, and the sizes of a disk sector and
# of a database page. See https://www.sqlite.org/fileformat.html#the_rollback_journal.
_HEADER = struct.Struct(">8s12xII")
_SIGNATURE = bytes.fromhex("d9d505f920a163d7")
# The signature is written last, so an unfinished journal has zeros in its place.
_NO_SIGNATURE_YET = bytes(len(_SIGNATURE))
_SECTOR_AND_PAGE_SIZES = {2**power for power in range(5, 17)}


def path_of(checkpoint: Path) -> Path:
    """Return the name that SQLite gives to the checkpoint's journal."""
    return Path(f"{os.path.realpath(checkpoint)}-journal")


def read(checkpoint: Path) -> bytes | None:
    """Return the journal, or None if there is none or another file has its name."""
    path = path_of(checkpoint)
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return None
        with path.open("rb") as file:
            header = file.read(_HEADER.size)
            if _could_be_a_header(header):
                return header + file.read()
            # A power cut can leave a file that has its length, but none of its data.
            if not any(header) and not file.read().strip(b"\0"):
                return b""
    except FileNotFoundError:
        pass
    return None


def _could_be_a_header(header: bytes) -> bool:
    """Say whether a whole or a half-written journal could start with these bytes."""
    if _SIGNATURE.startswith(header[: len(_SIGNATURE)]):
        return True
    if len(header) < _HEADER.size:
        return header.startswith(_NO_SIGNATURE_YET)
    signature, *sizes = _HEADER.unpack(header)
    return signature == _NO_SIGNATURE_YET and _SECTOR_AND_PAGE_SIZES.issuperset(sizes)


def refuse_strangers(checkpoint: Path) -> None:
    """Raise FileExistsError if SQLite would mistake another file for one of its own."""
    journal = path_of(checkpoint)
    # SQLite also looks for a write-ahead log, which a checkpoint never has.
    log = Path(f"{os.path.realpath(checkpoint)}-wal")
    for neighbour in journal, log:
        if os.path.lexists(neighbour) and (
            neighbour == log or read(checkpoint) is None
        ):
            raise FileExistsError(
                f"{printable(neighbour)} does not belong to the checkpoint "
                f"{printable(checkpoint)}, which needs that name for itself; "
                "rename one of the two"
            )
