"""A checkpoint that a count is saving to. docs/checkpoint-format.md defines it."""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from nqueens._base.arguments import PathName
from nqueens._checkpoints import files, schema_1, schema_2
from nqueens._checkpoints.locks import while_locked
from nqueens._checkpoints.records import Contents, Identity
from nqueens._plans.job import Job
from nqueens._running.results import Result

SAVE_SECONDS = 2.0
IDLE_SAVE_SECONDS = 30.0  # with nothing new but the elapsed time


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
        _, self._identity, self.earlier, self.earlier_seconds = contents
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
        self._check_is_there()
        database, results = self._database, self._unsaved
        if database.in_transaction:  # Ctrl-C came in the middle of the last save
            database.execute("ROLLBACK")
        database.execute("BEGIN")
        if database.execute("PRAGMA user_version").fetchone()[0] == schema_1.VERSION:
            # It is all one transaction, so a kill leaves the old file whole.
            for table in schema_1.TABLES:
                database.execute(f"DROP TABLE {table}")
            schema_2.create(database)
            results = self.earlier + results
        elapsed = self.earlier_seconds + monotonic() - self._opened
        schema_2.save(database, self._identity, results, elapsed)
        database.execute("COMMIT")
        self._unsaved, self._saved_at = [], monotonic()

    def _check_is_there(self) -> None:
        opened = os.fstat(self._file.fileno())
        if not (self._path.exists() and os.path.samestat(opened, self._path.stat())):
            raise OSError(
                f"{self._path} was deleted, moved or replaced during the count, so "
                "nothing more can be saved; if you have it, put it back and resume"
            )


def resume(
    name: PathName,
    identity: Identity,
    job: Job,
    units: set[int],
    count: Callable[[Checkpoint], list[int]],
) -> list[int]:
    """Count with the checkpoint for these units, and save it on the way out."""

    def in_file(file: BinaryIO) -> list[int]:
        database = files.connect(path)
        try:
            contents = files.load(database, path, os.fstat(file.fileno()).st_size)
            _check_job(path, contents, identity, job, units)
            files.remove_drafts(path)
            checkpoint = Checkpoint(path, file, database, contents)
            if units == contents.subtotals.keys():
                return count(checkpoint)  # finished, so it may as well be read-only
            checkpoint.save()  # learn now, not after hours, if it cannot be written
            try:
                subtotals = count(checkpoint)
                checkpoint.save()
            except BaseException as stop:
                checkpoint.save()
                advice = "run the same count again to resume"
                stop.add_note(f"the work so far is saved in {path}; {advice}")
                raise
            return subtotals
        finally:
            database.close()  # now: a later rollback could undo the next count's saves

    with files.explaining(path := Path(name)):
        files.create(path, identity)
        return while_locked(path, True, in_file)


def _check_job(
    path: Path, contents: Contents, wanted: Identity, job: Job, units: set[int]
) -> None:
    found = contents.identity
    if found._replace(plan=wanted.plan, digest=wanted.digest) != wanted:
        raise ValueError(
            f"{path} is for another job: {found.describe()}, not {wanted.describe()}"
        )
    contents.check_plan(path, job, wanted.digest, units)
