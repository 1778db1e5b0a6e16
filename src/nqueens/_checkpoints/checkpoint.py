"""Saves results to an open checkpoint as they arrive.

docs/checkpoint-format.md defines the file.
"""

import os
import sqlite3
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from nqueens._base.errors import printable
from nqueens._checkpoints import journal, schema_1, schema_2
from nqueens._checkpoints.records import Contents
from nqueens._running.parts import Result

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
        self._earlier = contents  # What the runs before this one left in the file.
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
            results = self._earlier.results + results
        elapsed = self._earlier.elapsed_seconds + monotonic() - self._opened
        schema_2.save(database, self._earlier.identity, results, elapsed)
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
