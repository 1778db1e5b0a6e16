"""Tells a checkpoint's journal from any other file that happens to have its name.

During a save, SQLite keeps the old data in a second file, the journal, whose name is
the checkpoint's with "-journal" added. If the process is killed, the journal is left
behind, and SQLite later uses it to undo the unfinished save. But SQLite overwrites or
deletes whatever has that name, so we must look at the file before SQLite does.
"""

import os
import stat
import struct
from contextlib import suppress
from pathlib import Path

from nqueens._base.errors import printable

# A journal's header has a signature, three counts, and the sizes of a disk sector and
# of a database page. See https://www.sqlite.org/fileformat.html#the_rollback_journal.
_HEADER = struct.Struct(">8s12xII")
_SIGNATURE = bytes.fromhex("d9d505f920a163d7")
# The signature and the first count are written last, so an unfinished journal starts
# with zeros in their place.
_UNSIGNED = bytes(len(_SIGNATURE) + 4)
_SECTOR_AND_PAGE_SIZES = {2**power for power in range(5, 17)}


def path_of(checkpoint: Path) -> Path:
    """Return the name that SQLite gives to the checkpoint's journal."""
    return Path(f"{os.path.realpath(checkpoint)}-journal")


def read(checkpoint: Path) -> bytes:
    """Return the checkpoint's journal, or no bytes if it has none."""
    journal = path_of(checkpoint)
    with suppress(FileNotFoundError):
        if _is_a_journal(journal):
            return journal.read_bytes()
    return b""


def refuse_strangers(checkpoint: Path) -> None:
    """Raise FileExistsError if SQLite would mistake another file for one of its own."""
    stranger = None
    with suppress(FileNotFoundError):
        # A checkpoint that does not exist yet has no journal, however like one it is.
        if not (_is_a_journal(journal := path_of(checkpoint)) and checkpoint.exists()):
            stranger = journal
    # SQLite also looks for a write-ahead log, which a checkpoint never has.
    if os.path.lexists(log := Path(f"{os.path.realpath(checkpoint)}-wal")):
        stranger = log
    if stranger:
        raise FileExistsError(
            f"{printable(stranger)} does not belong to the checkpoint "
            f"{printable(checkpoint)}, which needs that name for itself; "
            "rename one of the two"
        )


def _is_a_journal(path: Path) -> bool:
    """Say whether a file is a journal, which a kill may have cut off at any byte."""
    if not stat.S_ISREG(path.lstat().st_mode):
        return False
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
        if not any(header):
            # A power cut can leave a file that has its length, but none of its data.
            return not file.read().strip(b"\0")
    if len(header) < _HEADER.size:
        is_signed = _SIGNATURE.startswith(header[: len(_SIGNATURE)])
        return is_signed or header.startswith(_UNSIGNED)
    signature, *sizes = _HEADER.unpack(header)
    has_sound_sizes = _SECTOR_AND_PAGE_SIZES.issuperset(sizes)
    return signature == _SIGNATURE or (header.startswith(_UNSIGNED) and has_sound_sizes)
