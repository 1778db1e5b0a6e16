"""Runs a job's pieces on a `concurrent.futures.Executor`."""

import os
import pickle
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from itertools import islice
from queue import SimpleQueue
from typing import NamedTuple

from nqueens._backends import choose
from nqueens._plans.choose import shared_job
from nqueens._plans.job import Job, Subject
from nqueens._running.results import (
    Piece,
    Result,
    Results,
    effort_of,
    run_piece,
)
from nqueens._running.threads import Executor, wait_for

# A task lists its quarters afresh, so it takes several pieces if they are short.
_TASK_EFFORT = 500_000_000
_FEWEST_TASKS = 48
INSTALL_ADVICE = "install the same version of nqueens on every machine"


class Commission(NamedTuple):
    """All that a worker needs to rebuild the job, and to check that it has."""

    subject: Subject
    method: str
    backend: str | None  # None lets each worker take its own best
    digest: str


class _Task(NamedTuple):
    """Some pieces, which are run by unpickling them.

    So the executor sees only `pickle.loads` and bytes. Given one of our functions, a
    Dask scheduler would need this package, and a worker without it would shut down.
    """

    commission: Commission
    pieces: list[Piece]

    def __reduce__(self) -> tuple[object, ...]:
        return run_task, (self.commission, self.pieces)

    def submit(self, executor: Executor) -> "Future[list[Result]]":
        # Unpickling ignores what follows the pickle. Without that, Dask would take
        # the task for the cancelled one of an interrupted count.
        future: Future[list[Result]] = executor.submit(
            pickle.loads, pickle.dumps(self) + os.urandom(16)
        )
        return future


@lru_cache(maxsize=1)
def _rebuild(subject: Subject, method: str) -> tuple[Job, str]:
    job = shared_job(subject, method)
    return job, job.digest()


def run_task(commission: Commission, pieces: list[Piece]) -> list[Result]:
    """Run some pieces in a worker, on one thread. Running them twice does no harm."""
    job, digest = _rebuild(commission.subject, commission.method)
    if digest != commission.digest:
        raise ValueError(
            f"a worker defines the work units differently: {INSTALL_ADVICE}"
        )
    backend = choose(commission.backend)
    counter = backend.counter()
    return [run_piece(job, piece, backend.name, counter) for piece in pieces]


def _tasks(
    job: Job, pieces: Iterator[Piece], commission: Commission
) -> Iterator[_Task]:
    enough = min(_TASK_EFFORT, sum(unit.effort for unit in job.units) // _FEWEST_TASKS)
    taken, effort = [], 0
    for piece in pieces:
        taken.append(piece)
        effort += effort_of(job, piece)
        if effort >= enough:
            yield _Task(commission, taken)
            taken, effort = [], 0
    if taken:
        yield _Task(commission, taken)


def run_on_executor(
    job: Job,
    commission: Commission,
    executor: Executor,
    threads: int,
    pieces: Iterator[Piece],
) -> Results:
    """Run pieces as tasks, with at most twice `threads` of them in flight."""
    tasks = _tasks(job, pieces, commission)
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
            yield from future.result()
    except (ImportError, AttributeError) as error:  # it lacks this release
        raise ValueError(
            f"a worker cannot run the count ({error}): {INSTALL_ADVICE}"
        ) from error
    finally:
        for future in running:
            future.cancel()
