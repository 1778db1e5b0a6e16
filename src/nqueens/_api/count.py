"""`count`: checks the arguments, then puts a job and a way to run it together."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, SupportsIndex, get_args

from nqueens._backends import choose
from nqueens._base.arguments import (
    BackendName,
    Method,
    PathName,
    Symmetry,
    as_threads,
    deadline_after,
    in_range,
    one_of,
    refuse_for_puzzles,
)
from nqueens._base.limits import MAX_SEARCH, MAX_SPLIT, MAX_TURNED
from nqueens._plans.choose import private_job, shared_job
from nqueens._plans.job import Subject
from nqueens._puzzle import Puzzle
from nqueens._running.threads import Executor, Progress, default_threads, threads_for

METHODS = get_args(Method)
ORBITS = {"half-turn": 2, "quarter-turn": 4}  # how many of each make a whole turn
EXECUTOR_THREADS = 128  # the size assumed for an executor, which cannot be asked


def count(
    n: SupportsIndex | Puzzle,
    *,
    backend: BackendName | None = None,
    method: Method = "auto",
    threads: SupportsIndex | None = None,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    progress: Callable[[int, int], object] | bool | None = None,
    checkpoint: PathName | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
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
    timeout:    raise TimeoutError if the count is unfinished after so many seconds
    """
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError("executor must be a concurrent.futures.Executor")
    counting = Counting(
        n,
        backend=backend,
        method=method,
        threads=threads,
        unique=unique,
        symmetry=symmetry,
        checkpoint=checkpoint,
        remote=executor is not None,
        timeout=timeout,
    )
    if progress is None:
        return counting.job.total(counting.run(None, executor))
    from nqueens._running.bar import as_progress

    with as_progress(progress, lambda: counting.earlier_seconds) as report:
        return counting.job.total(counting.run(report, executor))


class Shard(NamedTuple):
    """One of several shares of a count, numbered from 1."""

    number: int = 1
    of: int = 1


class Counting:
    """A count that is checked and planned. The command line reports its details."""

    def __init__(
        self,
        n: SupportsIndex | Puzzle,
        *,
        backend: str | None,
        method: str,
        threads: SupportsIndex | None,
        unique: bool,
        symmetry: str | None,
        checkpoint: PathName | None,
        remote: bool,  # whether an executor will run it
        timeout: float | None,
    ) -> None:
        self.deadline = None if timeout is None else deadline_after(timeout)
        one_of("method", method, METHODS)
        threads = as_threads(threads)
        if checkpoint is not None and method == "backtrack":
            raise ValueError("checkpoint applies only to the split, not to backtrack")
        self.backend, self._named_backend = choose(backend), backend
        self._checkpoint, self._shared = checkpoint, checkpoint is not None or remote
        by_split = self._shared or method == "split"
        self.subject = as_subject(n, unique, by_split, symmetry is not None)
        self.earlier_seconds = 0.0  # spent by the runs that a checkpoint records
        self.units_computed = 0  # by this run, as opposed to read from a checkpoint
        if symmetry is None and self._shared:
            self.job = shared_job(self.subject, self._settle(method))
        elif symmetry is None:
            self.job = private_job(
                self.subject,
                self._settle(method),
                self.backend,
                lambda: threads or default_threads(self.backend),
            )
        else:
            from nqueens._plans import rows

            orbit = ORBITS[one_of("symmetry", symmetry, ORBITS)]
            if unique or by_split:
                raise ValueError(
                    "symmetry does not go with unique, the split, a checkpoint "
                    "or an executor"
                )
            self.job = rows.symmetric_job(self.subject.n, orbit)
        if remote:
            self.threads = threads or EXECUTOR_THREADS
        else:
            efforts = [unit.effort for unit in self.job.units]
            self.threads = threads_for(efforts, self.backend, threads)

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
        return "backtrack" if tiny and self._checkpoint is None else "split"

    def run(
        self,
        progress: Progress | None,
        executor: Executor | None,
        shard: Shard | None = None,
    ) -> list[int]:
        """Return the subtotals of all the units, or of a shard's."""
        job, self.units_computed = self.job, len(self.job.units)
        timed = self.deadline is not None
        watched = progress is not None or timed
        if job.brief and self.threads == 1 and not watched and not self._shared:
            counter = self.backend.counter()  # a tiny count has no time for more
            return [unit.run(counter) for unit in job.units]
        from nqueens._running.gather import gather, run_here

        digest = job.digest() if self._shared else ""
        if executor is None:
            # A thread can be stopped at any moment, even if the job proves long. And in
            # pure Python, even a brief unit would keep the progress waiting.
            in_threads = timed or (watched and not self.backend.compiled)
            start = partial(run_here, job, self.backend, self.threads, in_threads)
        else:
            from nqueens._running.executors import Commission, run_on_executor

            named = self._named_backend or os.environ.get("NQUEENS_BACKEND") or None
            commission = Commission(self.subject, job.method, named, digest)
            start = partial(run_on_executor, job, commission, executor, self.threads)
        collect = partial(
            gather,
            job,
            start=start,
            progress=progress,
            in_parts=self._shared,
            deadline=self.deadline,
        )
        if self._checkpoint is None:
            return collect(range(len(job.units)))

        from nqueens._checkpoints.checkpoint import Checkpoint, resume
        from nqueens._checkpoints.records import Identity
        from nqueens._plans.stored import plan_number
        from nqueens._plans.stored.shards import shard_of_each_unit

        shard = shard or Shard()
        owners = shard_of_each_unit(job, shard.of)
        units = [unit for unit, owner in enumerate(owners) if owner == shard.number]
        identity = Identity(self.subject, plan_number(self.subject), digest, *shard)

        def count_rest(saved: Checkpoint) -> list[int]:
            self.earlier_seconds = saved.earlier_seconds
            stored = sum(result.part is None for result in saved.earlier)
            self.units_computed = len(units) - stored
            return collect(units, earlier=saved.earlier, note=saved.note)

        return resume(self._checkpoint, identity, job, set(units), count_rest)


def as_subject(
    n: SupportsIndex | Puzzle,
    unique: bool,
    by_split: bool,
    turned: bool = False,
    purpose: str = "to count",
) -> Subject:
    """Check what is to be counted. This is the one place where a count's n is."""
    if not isinstance(n, Puzzle):
        limit = (MAX_TURNED, "with symmetry") if turned else (MAX_SPLIT, purpose)
        return Subject(in_range("n", n, 0, *limit), bool(unique))
    if unique or turned:
        refuse_for_puzzles(unique=unique, symmetry=turned)
    limit = (MAX_SPLIT, "for the split") if by_split else (MAX_SEARCH, purpose)
    return Subject(in_range("n", n.n, 0, *limit), False, n._open_squares)
