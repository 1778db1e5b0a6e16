"""`count`: checks the arguments, then puts a job and a way to run it together."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple, SupportsIndex

from nqueens._backends import choose
from nqueens._base.arguments import (
    PathName,
    as_threads,
    one_of,
    refuse_for_puzzles,
    size_to_count,
)
from nqueens._plans.choose import make_job, stored_plan
from nqueens._plans.job import Subject
from nqueens._plans.stored import turns as symmetric
from nqueens._puzzle import Puzzle
from nqueens._running.gather import gather
from nqueens._running.results import Executor, Piece, Progress, Results
from nqueens._running.threads import run_here, threads_for

METHODS = ("auto", "split", "backtrack")
TURNS = {"half-turn": 2, "quarter-turn": 4}  # how many of each make a whole one
EXECUTOR_THREADS = 128  # the size assumed for an executor, which cannot be asked


def count(
    n: SupportsIndex | Puzzle,
    *,
    backend: str | None = None,
    method: str = "auto",
    threads: SupportsIndex | None = None,
    unique: bool = False,
    symmetry: str | None = None,
    progress: Callable[[int, int], object] | bool | None = None,
    checkpoint: PathName | None = None,
    executor: Executor | None = None,
) -> int:
    """Return the number of solutions of the n x n board, or of a puzzle.

    backend:    one of `backends()`; by default NQUEENS_BACKEND, else the best
    method:     "auto", "split" or "backtrack"
    threads:    by default, the CPUs that this process may use
    unique:     count up to rotation and reflection
    symmetry:   "half-turn" or "quarter-turn": count the boards that it leaves as is
    progress:   True for a bar, or a function to call as progress(done, total)
    checkpoint: a file to resume from and save to
    executor:   runs the work instead of local threads
    """
    counting = Counting(
        n, backend, method, threads, unique, checkpoint, executor, symmetry
    )
    if progress is None:
        return counting.job.total(counting.run(None))
    from nqueens._running.bar import as_progress

    with as_progress(progress, lambda: counting.earlier_seconds) as report:
        return counting.job.total(counting.run(report))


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
        executor: Executor | None,
        symmetry: str | None,
    ) -> None:
        one_of("method", method, METHODS)
        threads = as_threads(threads)
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError("executor must be a concurrent.futures.Executor")
        if checkpoint is not None and method == "backtrack":
            raise ValueError("checkpoint applies only to the split, not to backtrack")
        self.backend = choose(backend)
        self.subject = as_subject(n, unique)
        self.checkpoint, self.executor = checkpoint, executor
        self.earlier_seconds = 0.0  # spent by the runs that a checkpoint records
        self.units_computed = 0  # by this run, as opposed to read from a checkpoint
        self._named_backend = backend
        self._shared = checkpoint is not None or executor is not None
        if symmetry is None:
            self.job = make_job(self.subject, self._settle(method), self._shared)
        else:
            order = TURNS[one_of("symmetry", symmetry, TURNS)]
            refuse_for_puzzles(symmetry=isinstance(n, Puzzle))
            if unique or self._shared or method == "split":
                raise ValueError(
                    "symmetry does not go with unique, the split, a checkpoint "
                    "or an executor"
                )
            self.job = symmetric.job(self.subject.n, order)
        if executor is not None:
            self.threads = threads or EXECUTOR_THREADS
        else:
            self.threads = threads_for(self.job, self.backend, threads)

    def _settle(self, method: str) -> str:
        """Decide what "auto" means, unless that takes a look at a puzzle."""
        if self.subject.open_squares is not None:
            if self._shared and method == "backtrack":
                raise ValueError("an executor takes only the split of a puzzle")
            return "split" if self._shared else method
        if method != "auto":
            return method
        # Below these sizes, planning the split takes longer than it saves.
        tiny = self.subject.n < (12 if self.backend.compiled else 10)
        return "backtrack" if tiny and self.checkpoint is None else "split"

    def run(self, progress: Progress | None, shard: Shard | None = None) -> list[int]:
        """Return the subtotals of all the units, or of a shard's."""
        job, self.units_computed = self.job, len(self.job.units)
        if job.brief and self.threads == 1 and progress is None and not self._shared:
            counter = self.backend.counter()  # a tiny count has no time for more
            return [unit.run(counter) for unit in job.units]
        start = partial(self._start, progress is not None)
        units: Sequence[int] = range(len(job.units))
        if self.checkpoint is None:
            return gather(job, units, start, progress, None, self._shared)

        from pathlib import Path

        from nqueens._checkpoints.checkpoint import resume
        from nqueens._checkpoints.records import Identity
        from nqueens._plans.stored.shards import shard_of_each_unit

        shard = shard or Shard()
        owners = shard_of_each_unit(job, shard.of)
        units = [unit for unit in units if owners[unit] == shard.number]
        identity = Identity(
            self.subject, stored_plan(self.subject), self._digest, *shard
        )
        with resume(Path(self.checkpoint), identity, job, set(units)) as checkpoint:
            self.earlier_seconds = checkpoint.earlier_seconds
            stored = sum(result.part is None for result in checkpoint.earlier)
            self.units_computed = len(units) - stored
            return gather(job, units, start, progress, checkpoint, True)

    @cached_property
    def _digest(self) -> str:
        return self.job.digest()

    def _start(self, watched: bool, pieces: Iterator[Piece]) -> Results:
        job = self.job
        if self.executor is not None:
            from nqueens._running.executors import Order, run_on_executor

            named = self._named_backend or os.environ.get("NQUEENS_BACKEND") or None
            order = Order(self.subject, job.method, named, self._digest)
            return run_on_executor(job, pieces, order, self.executor, 2 * self.threads)
        return run_here(job, self.backend, self.threads, watched, pieces)


def as_subject(n: SupportsIndex | Puzzle, unique: bool = False) -> Subject:
    """Check what is to be counted."""
    if not isinstance(n, Puzzle):
        return Subject(size_to_count(n), bool(unique))
    refuse_for_puzzles(unique=unique)
    return Subject(n.n, False, n._open_squares)
