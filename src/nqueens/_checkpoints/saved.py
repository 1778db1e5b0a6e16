"""Runs a count, or one shard of it, with a checkpoint: opens the file, and resumes."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from nqueens._base.arguments import PathName
from nqueens._base.errors import printable
from nqueens._checkpoints import files, journal
from nqueens._checkpoints.checkpoint import Checkpoint
from nqueens._checkpoints.locks import while_locked
from nqueens._checkpoints.records import Contents, Identity
from nqueens._plans.job import Job, Subject
from nqueens._plans.stored import plan_number
from nqueens._plans.stored.shards import shard_of_each_unit


class SavedCount:
    """Share `shard`, from 1, of a count that is divided between `shards` files."""

    def __init__(self, name: PathName, shard: int, shards: int) -> None:
        self._path, self._shard, self._shards = Path(name), shard, shards
        # Once the file is open, these are the time and the units of the earlier runs.
        self.earlier_seconds, self.earlier_units = 0.0, 0

    def run(
        self, subject: Subject, job: Job, run_units: Callable[..., list[int]]
    ) -> list[int]:
        """Lock the file, and return run_units(units, earlier results, a recorder).

        The file is created if need be. It is saved at the end, even after an exception.
        """
        path, owners = self._path, shard_of_each_unit(job, self._shards)
        units = [unit for unit, owner in enumerate(owners) if owner == self._shard]
        identity = Identity(
            subject, plan_number(subject), job.digest(), self._shard, self._shards
        )

        def in_file(file: BinaryIO) -> list[int]:
            journal.refuse_strangers(path)
            if journal.path_of(path).exists():
                # SQLite would apply the journal and delete it, before we could find out
                # whether the file is a checkpoint at all. So find that out from a copy.
                files.load_copy(path, file.read(), journal.read(path))
            database = files.connect(path)
            try:
                contents = files.load(database, path, os.fstat(file.fileno()).st_size)
                _check_job(path, contents, wanted=identity, job=job, units=set(units))
                files.remove_drafts(path)
                self.earlier_seconds = contents.elapsed_seconds
                self.earlier_units = len(contents.subtotals)
                if self.earlier_units == len(units):
                    # The count is finished. Write nothing, so a read-only file works.
                    return run_units(units, contents.results)
                checkpoint = Checkpoint(path, file, database, contents)
                checkpoint.save()  # If the file is not writable, fail now.
                try:
                    subtotals = run_units(units, contents.results, checkpoint.note)
                    checkpoint.save()
                except BaseException as stop:
                    checkpoint.save()
                    stop.add_note(
                        f"the work so far is saved in {printable(path)}; "
                        "run the same count again to resume"
                    )
                    raise
                return subtotals
            finally:
                # Close it while the lock is held. If it were closed later, its rollback
                # of an unfinished save could undo the saves of the next count.
                database.close()

        with files.explaining(path):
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
