"""Runs a count on a `concurrent.futures.Executor`, such as a process pool or Dask.

The work is sent as tasks. A task names a few of the job's units, or parts of them. Only
their numbers are sent: the worker plans the same job for itself, and compares a hash of
its plan with ours.
"""

import os
import pickle
import re
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from itertools import islice
from queue import SimpleQueue
from typing import NamedTuple

from nqueens._backends import Backend, choose
from nqueens._plans.choose import shared_job
from nqueens._plans.job import Job, Subject
from nqueens._running.parts import Part, Result, Results, effort_of, run_part
from nqueens._running.threads import Executor, wait_for

# Each task starts with a new counter, which must rebuild its lists of partial boards.
# So short parts are grouped into tasks of about this many nanoseconds.
_TASK_EFFORT = 500_000_000
# A small job gets shorter tasks, to make about this many for the workers to share.
_FEWEST_TASKS = 48
# An executor cannot be asked how many workers it has, so this many are assumed.
EXECUTOR_THREADS = 128
INSTALL_ADVICE = "install the same version of nqueens on every machine"


class Commission(NamedTuple):
    """What a worker needs in order to plan the same job, and to check that it has."""

    subject: Subject
    method: str
    backend: str | None  # With None, each worker uses its own default.
    digest: str  # The hash of the job's units, which the worker's job must match.


class _Task(NamedTuple):
    """Some parts for a worker. Unpickling a task runs it, and gives its results.

    The executor is therefore sent only `pickle.loads` and some bytes. If it were sent
    one of our functions, a Dask scheduler would need this package too, and a worker
    that lacked the package would shut down instead of reporting an error.
    """

    commission: Commission
    parts: list[Part]

    def __reduce__(self) -> tuple[object, ...]:
        return run_task, (self.commission, self.parts)

    def submit(self, executor: Executor) -> "Future[list[Result]]":
        # The random bytes make each task distinct, and unpickling ignores them. Without
        # them, Dask could mistake this task for an identical one that was cancelled
        # when an earlier count was interrupted.
        future: Future[list[Result]] = executor.submit(
            pickle.loads, pickle.dumps(self) + os.urandom(16)
        )
        return future


@lru_cache(maxsize=1)
def _rebuild(subject: Subject, method: str) -> tuple[Job, str]:
    """Plan the job in a worker. The cache lets all the tasks of a count share it."""
    job = shared_job(subject, method)
    return job, job.digest()


def run_task(commission: Commission, parts: list[Part]) -> list[Result]:
    """Run some parts in a worker, on one thread. Running them twice does no harm."""
    job, digest = _rebuild(commission.subject, commission.method)
    if digest != commission.digest:
        raise ValueError(
            f"a worker defines the work units differently: {INSTALL_ADVICE}"
        )
    backend = choose(commission.backend)
    counter = backend.counter()
    return [run_part(job, part, backend.name, counter) for part in parts]


def _tasks(job: Job, parts: Iterator[Part], commission: Commission) -> Iterator[_Task]:
    """Group consecutive parts into tasks that are long enough to be worth sending."""
    enough = min(_TASK_EFFORT, sum(unit.effort for unit in job.units) // _FEWEST_TASKS)
    taken, effort = [], 0
    for part in parts:
        taken.append(part)
        effort += effort_of(job, part)
        if effort >= enough:
            yield _Task(commission, taken)
            taken, effort = [], 0
    if taken:
        yield _Task(commission, taken)


def run_on_executor(
    subject: Subject,
    job: Job,
    backend: Backend,
    executor: Executor,
    threads: int | None,
    parts: Iterator[Part],
) -> Results:
    """Run the parts on an executor, and yield their results as they arrive.

    `threads` is the number of workers to keep busy. At most twice that many tasks are
    submitted and unfinished at any time.
    """
    named = backend.name if backend.is_named else None
    tasks = _tasks(job, parts, Commission(subject, job.method, named, job.digest()))
    threads = threads or EXECUTOR_THREADS
    running: set[Future[list[Result]]] = set()
    finished: SimpleQueue[Future[list[Result]]] = SimpleQueue()
    try:
        while True:
            for task in islice(tasks, 2 * threads - len(running)):
                future = task.submit(executor)
                running.add(future)
                future.add_done_callback(finished.put)
            if not running:
                return
            future = yield from wait_for(finished)
            running.remove(future)
            yield from _results_of(future)
    finally:
        for future in running:
            future.cancel()


def _results_of(future: "Future[list[Result]]") -> list[Result]:
    """Return a task's results, or explain that its worker lacks this release."""
    try:
        return future.result()
    except (ImportError, AttributeError) as error:
        # Unpickling the task fails with the name of the package, or of one of its
        # private modules. Any other such error is the executor's own.
        if not re.search(r"No module named 'nqueens'|'nqueens\._", str(error)):
            raise
        raise ValueError(
            f"a worker cannot run the count ({error}): {INSTALL_ADVICE}"
        ) from error
