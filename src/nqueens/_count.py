"""`count` and `merge`: check the arguments, then put a job and a runner together."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from nqueens._arguments import in_range, one_of, size_to_count
from nqueens._backends import Backend, choose
from nqueens._cpus import usable_cpus
from nqueens._jobs import Job, empty_board_job
from nqueens._puzzle import Puzzle, refuse_for_puzzles
from nqueens._runner import Progress, Results, gather, run_in_threads, run_inline

if TYPE_CHECKING:
    from concurrent.futures import Executor

METHODS = ("auto", "split", "backtrack")
MAX_THREADS = 65_536
EXECUTOR_THREADS = 128  # the size assumed for an executor, which cannot be asked
_SMALL_JOB_COST = 3_000_000  # nanoseconds: threads would cost more than they save

PathName = str | os.PathLike[str]


def count(
    n: SupportsIndex | Puzzle,
    *,
    backend: str | None = None,
    method: str = "auto",
    threads: SupportsIndex | None = None,
    unique: bool = False,
    progress: Callable[[int, int], object] | None = None,
    checkpoint: PathName | None = None,
    executor: "Executor | None" = None,
) -> int:
    """Return the number of solutions of the n x n board, or of a puzzle.

    backend:    one of `backends()`; by default NQUEENS_BACKEND, else the best
    method:     "auto", "split" or "backtrack"
    threads:    by default, the CPUs that this process may use
    unique:     count up to rotation and reflection
    progress:   called as progress(done, total) in this thread
    checkpoint: a file to resume from and save to
    executor:   runs the work instead of local threads
    """
    counting = Counting(n, backend, method, threads, unique, checkpoint, executor)
    return counting.job.total(counting.run(progress))


def merge(paths: Iterable[PathName]) -> int:
    """Return the total of a complete set of checkpoints, such as a count's shards.

    Raise IncompleteError, which names the missing shards, if there is none yet.
    """
    from pathlib import Path

    from nqueens._merge import merge_files

    if isinstance(paths, str | bytes | os.PathLike):
        raise TypeError("merge takes a list of paths, not one path")
    if not (files := [Path(path) for path in paths]):
        raise ValueError("merge needs at least one checkpoint")
    return merge_files(files)


class Shard(NamedTuple):
    """One of several shares of a count, numbered from 1."""

    number: int = 1
    of: int = 1


class Counting:
    """A count that is checked and planned. The command line reports its details."""

    def __init__(
        self,
        n: SupportsIndex | Puzzle,
        backend: str | None,
        method: str,
        threads: SupportsIndex | None,
        unique: bool,
        checkpoint: PathName | None,
        executor: "Executor | None",
    ) -> None:
        one_of("method", method, METHODS)
        if threads is not None:
            threads = in_range("threads", threads, 1, MAX_THREADS)
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError("executor must be a concurrent.futures.Executor")
        if checkpoint is not None and method == "backtrack":
            raise ValueError("checkpoint applies only to the split, not to backtrack")
        self.backend = choose(backend)
        self.unique, self.checkpoint, self.executor = bool(unique), checkpoint, executor
        self.earlier_seconds = 0.0  # spent by the runs that a checkpoint records
        self._named_backend = backend or os.environ.get("NQUEENS_BACKEND") or None

        if isinstance(n, Puzzle):
            from nqueens._puzzle_jobs import puzzle_job

            refuse_for_puzzles(
                unique=unique,
                checkpoint=checkpoint is not None,
                executor=executor is not None,
            )
            self.n, self.job = n.n, puzzle_job(n._open_squares, method)
        else:
            self.n = size_to_count(n)
            if method == "auto":
                # Below these sizes, planning the split takes longer than it saves.
                tiny = self.n < (12 if self.backend.compiled else 10)
                method = "backtrack" if tiny and checkpoint is None else "split"
            self.job = empty_board_job(self.n, method, self.unique)
        if executor is not None:
            self.threads = threads or EXECUTOR_THREADS
        else:
            self.threads = _local_threads(self.job, self.backend, threads)

    def run(self, progress: Progress | None, shard: Shard | None = None) -> list[int]:
        """Return the subtotals of all the units, or of a shard's."""
        if progress is not None and not callable(progress):
            raise TypeError("progress must be a function of (done, total)")
        units: Sequence[int] = range(len(self.job.units))
        if self.checkpoint is None:
            return gather(self.job, units, self._start, progress, None)

        from pathlib import Path

        from nqueens._checkpoint import Identity, resume
        from nqueens._format import shard_of_each_unit

        shard = shard or Shard()
        owners = shard_of_each_unit(self.job, shard.of)
        units = [unit for unit in units if owners[unit] == shard.number]
        identity = Identity(self.n, self.unique, self._fingerprint, *shard)
        with resume(Path(self.checkpoint), identity, set(units)) as checkpoint:
            self.earlier_seconds = checkpoint.earlier_seconds
            return gather(self.job, units, self._start, progress, checkpoint)

    @cached_property
    def _fingerprint(self) -> str:
        from nqueens._format import fingerprint

        return fingerprint(self.n, self.unique, self.job)

    def _start(self, units: Sequence[int]) -> Results:
        job = self.job
        if self.executor is not None:
            from nqueens._remote import Order, run_on_executor

            order = Order(
                self.n, job.method, self.unique, self._named_backend, self._fingerprint
            )
            return run_on_executor(job, units, order, self.executor, 2 * self.threads)
        if self.threads == 1 and job.brief:
            return run_inline(job, units, self.backend)
        return run_in_threads(job, units, self.backend, self.threads)


def _local_threads(job: Job, backend: Backend, asked: int | None) -> int:
    if len(job.units) < 2:
        return 1
    if backend.compiled and sum(unit.cost for unit in job.units) < _SMALL_JOB_COST:
        return 1
    return min(asked or default_threads(backend), len(job.units))


def default_threads(backend: Backend) -> int:
    """Use every usable CPU, unless the threads would only take turns at the GIL."""
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    return usable_cpus() if backend.compiled or not has_gil else 1
