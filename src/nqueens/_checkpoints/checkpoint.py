"""Opens a checkpoint for a running count, and saves results to it as they arrive.

docs/checkpoint-format.md defines the file.
"""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from nqueens._base.arguments import PathName
from nqueens._base.errors import printable
from nqueens._checkpoints import files, journal, schema_1, schema_2
from nqueens._checkpoints.locks import while_locked
from nqueens._checkpoints.records import Contents, Identity
from nqueens._plans.job import Job
from nqueens._running.results import Result

SAVE_SECONDS = 2.0  # The time between saves, when there are new results.
IDLE_SAVE_SECONDS = 30.0  # The time between saves, when only the elapsed time is new.


class Checkpoint:
    """A file that this process has locked, and saves results to."""

    def __init__(
        self,
        path: Path,
        file: BinaryIO,
        database: sqlite3.Connection,
        contents: Contents,
    ) -> None:
        self._path, self._file, self._database = path.absolute(), file, database
        self._identity = contents.identity
        # These are the results, and the time, of the runs before this one.
        self.earlier = contents.results
        self.earlier_seconds = contents.elapsed_seconds
        self._unsaved: list[Result] = []
        self._opened = self._saved_at = monotonic()

    def note(self, result: Result | None) -> None:
        """Record a result, and save if a save is due. None only checks the time."""
        if result:
            self._unsaved.append(result)
        interval = SAVE_SECONDS if self._unsaved else IDLE_SAVE_SECONDS
        if monotonic() - self._saved_at >= interval:
            self.save()

    def save(self) -> None:
        """Write the new results in one transaction. After a failure, call it again."""
        self._check_is_there()
        journal.refuse_strangers(self._path)
        database, results = self._database, self._unsaved
        if database.in_transaction:  # The last save was interrupted, as by Ctrl-C.
            database.execute("ROLLBACK")
        database.execute("BEGIN")
        if database.execute("PRAGMA user_version").fetchone()[0] == schema_1.VERSION:
            # Convert the file to schema 2. This is inside the transaction, so the old
            # file stays whole if the process is killed.
            for table in schema_1.TABLES:
                database.execute(f"DROP TABLE {table}")
            schema_2.create(database)
            results = self.earlier + results
        elapsed = self.earlier_seconds + monotonic() - self._opened
        schema_2.save(database, self._identity, results, elapsed)
        database.execute("COMMIT")
        self._unsaved, self._saved_at = [], monotonic()

    def _check_is_there(self) -> None:
        """Raise OSError if the path no longer leads to the file that was opened."""
        if os.name == "nt":
            # Windows lets nobody move or delete a file that we have open. And on some
            # of its network drives, one file's number changes from call to call.
            return
        opened = os.fstat(self._file.fileno())
        if not (self._path.exists() and os.path.samestat(opened, self._path.stat())):
            raise OSError(
                f"{printable(self._path)} was deleted, moved or replaced during the "
                "count, so nothing more can be saved; if you have it, put it back and "
                "resume"
            )


def resume(
    name: PathName,
    identity: Identity,
    job: Job,
    units: set[int],
    count: Callable[[Checkpoint], list[int]],
) -> list[int]:
    """Open or create a checkpoint, and return `count(checkpoint)` while it is locked.

    `units` are the numbers of the job's units that belong in this file. The file is
    saved at the end, even if `count` raises an exception.
    """

    def in_file(file: BinaryIO) -> list[int]:
        journal.refuse_strangers(path)
        if journal.path_of(path).exists():
            # SQLite would apply the journal and delete it, before we could find out
            # whether the file is a checkpoint at all. So find that out from a copy.
            files.load_copy(path, file.read(), journal.read(path))
        database = files.connect(path)
        try:
            contents = files.load(database, path, os.fstat(file.fileno()).st_size)
            _check_job(path, contents, wanted=identity, job=job, units=units)
            files.remove_drafts(path)
            checkpoint = Checkpoint(path, file, database, contents)
            if units == contents.subtotals.keys():
                # The count is finished. Write nothing, so that a read-only file works.
                return count(checkpoint)
            checkpoint.save()  # If the file is not writable, fail now, not after hours.
            try:
                subtotals = count(checkpoint)
                checkpoint.save()
            except BaseException as stop:
                checkpoint.save()
                advice = "run the same count again to resume"
                stop.add_note(
                    f"the work so far is saved in {printable(path)}; {advice}"
                )
                raise
            return subtotals
        finally:
            # Close it while the lock is held. If it were closed later, its rollback of
            # an unfinished save could undo the saves of the next count.
            database.close()

    with files.explaining(path := Path(name)):
        files.create(path, identity)
        return while_locked(path, to_write=True, work=in_file)


def _check_job(
    path: Path, contents: Contents, wanted: Identity, job: Job, units: set[int]
) -> None:
    """Raise ValueError unless the file is for the same count, shard and units."""
    found = contents.identity
    # This comparison ignores the plan and the digest, which `check_plan` explains
    # better.
    if found._replace(plan=wanted.plan, digest=wanted.digest) != wanted:
        raise ValueError(
            f"{printable(path)} is for another job: {found.describe()}, "
            f"not {wanted.describe()}"
        )
    contents.check_plan(path, job, wanted.digest, units)
