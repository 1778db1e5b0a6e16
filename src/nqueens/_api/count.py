"""`count`: checks the arguments, plans the work, and runs it.

The plan is a `Job`: a list of independent units of work, whose results (their
subtotals) add up to the count. `_plans` makes the job, `_running` runs its units on
threads or on an executor, and `_checkpoints` saves their subtotals in a file.
"""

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
    in_range,
    one_of,
    refuse_for_puzzles,
)
from nqueens._base.deadlines import NO_DEADLINE, deadline_after
from nqueens._base.limits import MAX_SEARCH, MAX_SPLIT, MAX_TURNED
from nqueens._plans.choose import is_hopeless, private_job, shared_job
from nqueens._plans.job import Subject
from nqueens._puzzle import Puzzle
from nqueens._running.threads import Executor, Progress, default_threads, threads_for

METHODS = get_args(Method)
# For each rotation, how many times it must be repeated to make a full turn.
ORBITS = {"half-turn": 2, "quarter-turn": 4}
# An executor cannot be asked how many workers it has, so this many are assumed.
EXECUTOR_THREADS = 128
# On boards smaller than these, planning the colour split costs more time than it saves.
_SMALLEST_VECTOR_SPLIT = 13
_SMALLEST_PORTABLE_SPLIT = 12
_SMALLEST_PYTHON_SPLIT = 10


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

    Args:
        n: The size of an empty board, from 0 to 30, or a `Puzzle` of up to 64. A
            puzzle may be only up to 30 with "split", a checkpoint or an executor. For
            a board that is too large to count, see `approximate`.
        backend: A name from `backends()`. The default is the environment variable
            NQUEENS_BACKEND if it is set, and otherwise the fastest backend.
        method: "split" counts solutions in bulk, by treating the squares of each
            colour separately. "backtrack" visits every solution. "auto" picks the
            method that it expects to be fastest.
        threads: The most threads to use. The default is one for each CPU that this
            process may use, or 1 for pure Python under the GIL. With an executor,
            this is the number of its workers to keep busy, by default 128.
        unique: Count boards that are rotations or reflections of each other as one.
            This needs an empty board.
        symmetry: "half-turn" or "quarter-turn", to count only the boards that this
            rotation leaves unchanged. This needs an empty board, of up to 32. It
            cannot be used with `unique`, "split", a checkpoint or an executor.
        progress: True to draw a progress bar, or a function that is called in your
            thread as progress(done, total). Only the ratio has a meaning.
        checkpoint: The path of a file to save the work in. If the file exists, the
            count resumes from it. It cannot be used with "backtrack".
        executor: A `concurrent.futures.Executor` that does the work, in place of
            local threads.
        timeout: The most seconds that the count may take.

    Raises:
        TimeoutError: The count was unfinished after `timeout` seconds.
        TypeError: An argument has the wrong type.
        ValueError: An argument is out of range, two options cannot be used together,
            or the checkpoint is damaged or belongs to another count.
        OSError: The checkpoint cannot be read or written, or is in use.

    A count that is stopped, by an error or by Ctrl-C, never returns a partial total.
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
    """Share `number` of a count that is divided between `of` separate processes.

    Shards are numbered from 1. The default is the whole count.
    """

    number: int = 1
    of: int = 1


class Counting:
    """A count whose arguments have been checked and whose work has been planned.

    `count` and the command line both use this class. The command line also reports its
    attributes, such as the backend and the number of threads.
    """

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
        remote: bool,  # Whether an executor will run the count.
        timeout: float | None,
    ) -> None:
        self.deadline = deadline_after(timeout)
        one_of("method", method, METHODS)
        threads = as_threads(threads)
        if checkpoint is not None and method == "backtrack":
            raise ValueError("checkpoint applies only to the split, not to backtrack")
        self.backend, self._named_backend = choose(backend), backend
        self._checkpoint = checkpoint
        # A count is "shared" if a file or another process will see its units. They must
        # then be the same units on every machine.
        self._shared = checkpoint is not None or remote
        by_split = self._shared or method == "split"
        self.subject = as_subject(
            n, unique=unique, by_split=by_split, symmetric=symmetry is not None
        )
        self.earlier_seconds = 0.0  # The time of the runs that a checkpoint records.
        self.units_computed = 0  # Units that are read from a checkpoint do not count.
        if symmetry is None and self._shared:
            self.job = shared_job(self.subject, self._resolve_method(method))
        elif symmetry is None:
            self.job = private_job(
                self.subject,
                self._resolve_method(method),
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
        elif len(self.job.units) == 1:  # as in most tiny counts
            self.threads = 1
        else:
            efforts = [unit.effort for unit in self.job.units]
            self.threads = threads_for(efforts, self.backend, threads)

    def _resolve_method(self, method: str) -> str:
        """Replace "auto" with the method to use.

        For a puzzle that is not shared, "auto" is returned as it is, because
        `_plans/puzzles.py` must examine the puzzle in order to choose.
        """
        if self.subject.open_squares is not None:
            if self._shared and method == "backtrack":
                raise ValueError("an executor takes only the split of a puzzle")
            return "split" if self._shared else method
        if method != "auto":
            return method
        if self.backend.has_vector_step:
            tiny = self.subject.n < _SMALLEST_VECTOR_SPLIT
        elif self.backend.compiled:
            tiny = self.subject.n < _SMALLEST_PORTABLE_SPLIT
        else:
            tiny = self.subject.n < _SMALLEST_PYTHON_SPLIT
        return "backtrack" if tiny and self._checkpoint is None else "split"

    def run(
        self,
        progress: Progress | None,
        executor: Executor | None,
        shard: Shard | None = None,
    ) -> list[int]:
        """Run the job, and return the subtotal of each unit.

        With a `shard`, which needs a checkpoint, run only that shard's units.
        """
        job, self.units_computed = self.job, len(self.job.units)
        timed = self.deadline != NO_DEADLINE
        watched = progress is not None or timed
        if job.brief and self.threads == 1 and not watched and not self._shared:
            # For a tiny count, the general machinery below would be most of the time.
            counter = self.backend.counter()
            return [unit.run(counter) for unit in job.units]
        from nqueens._running.gather import gather, run_here, run_nothing

        digest = job.digest() if self._shared else ""
        # A checkpoint's units are fixed, even for a puzzle that has no solution.
        hopeless = self._shared and is_hopeless(self.subject)
        if hopeless:
            start = partial(run_nothing, self.backend)
        elif executor is None:
            # Even a short job needs a worker thread in two cases. With a timeout, this
            # thread must be free to stop it, in case it proves long. In pure Python, a
            # short unit is still slow enough to delay the progress reports.
            in_threads = timed or (watched and not self.backend.compiled)
            start = partial(
                run_here,
                job,
                self.backend,
                self.threads,
                in_threads,
                deadline=self.deadline,
            )
        else:
            from nqueens._running.executors import Commission, run_on_executor

            named = self._named_backend or os.environ.get("NQUEENS_BACKEND") or None
            commission = Commission(
                subject=self.subject, method=job.method, backend=named, digest=digest
            )
            start = partial(run_on_executor, job, commission, executor, self.threads)
        collect = partial(
            gather,
            job,
            start=start,
            progress=progress,
            in_parts=self._shared and not hopeless,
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
        identity = Identity(
            subject=self.subject,
            plan=plan_number(self.subject),
            digest=digest,
            shard=shard.number,
            shards=shard.of,
        )

        def count_rest(saved: Checkpoint) -> list[int]:
            self.earlier_seconds = saved.earlier_seconds
            stored = sum(result.part is None for result in saved.earlier)
            self.units_computed = len(units) - stored
            return collect(units, earlier=saved.earlier, note=saved.note)

        return resume(
            self._checkpoint, identity, job, units=set(units), count=count_rest
        )


def as_subject(
    n: SupportsIndex | Puzzle,
    unique: bool,
    by_split: bool,
    symmetric: bool = False,
    purpose: str = "to count",
    advice: str = f"`approximate` estimates the count, up to n = {MAX_SEARCH}",
) -> Subject:
    """Check n, or the puzzle, against the size limit of the chosen method.

    `by_split` says that the colour split must be used, and `symmetric` that only boards
    with a rotational symmetry are counted. `purpose` goes in the error message, and so
    does `advice` if the board is too large.
    """
    if isinstance(n, Puzzle):
        if unique or symmetric:
            refuse_for_puzzles(unique=unique, symmetry=symmetric)
        largest, why = (
            (MAX_SPLIT, "for the split") if by_split else (MAX_SEARCH, purpose)
        )
        size = in_range("n", n.n, 0, largest, why, advice)
        return Subject(size, False, n._open_squares)
    if symmetric:
        size = in_range("n", n, 0, MAX_TURNED, "with symmetry")
    else:
        size = in_range("n", n, 0, MAX_SPLIT, purpose, advice)
    return Subject(size, bool(unique))
