"""Runs the units of an empty board's count on a `concurrent.futures.Executor`."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache
from itertools import islice
from queue import SimpleQueue
from typing import NamedTuple

from nqueens._backends import choose
from nqueens._plans.empty_board import empty_board_job
from nqueens._plans.job import Job
from nqueens._running.results import Executor, Result, Results, run_unit, wait_for

# A task lists its quarters afresh, so it takes several units if they are short.
_TASK_EFFORT = 500_000_000
_FEWEST_TASKS = 48


class Order(NamedTuple):
    """All that a worker needs to rebuild the job, and to check that it has."""

    n: int
    method: str
    unique: bool
    backend: str | None  # None lets each worker take its own best
    digest: str


@lru_cache(maxsize=1)
def _rebuild(n: int, method: str, unique: bool) -> tuple[Job, str]:
    job = empty_board_job(n, method, unique, shared=True)
    return job, job.digest()


def run_task(order: Order, units: Sequence[int]) -> list[Result]:
    """Run some units in a worker, on one thread. Running them twice does no harm."""
    job, own_digest = _rebuild(order.n, order.method, order.unique)
    if own_digest != order.digest:
        raise ValueError(
            "a worker defines the work units differently: "
            "install the same version of nqueens on every machine"
        )
    counter = choose(order.backend).counter()
    return [run_unit(job, unit, counter) for unit in units]


def _tasks(job: Job, units: Sequence[int]) -> Iterator[list[int]]:
    enough = min(_TASK_EFFORT, sum(job.units[u].effort for u in units) // _FEWEST_TASKS)
    task, effort = [], 0
    for unit in units:
        task.append(unit)
        effort += job.units[unit].effort
        if effort >= enough:
            yield task
            task, effort = [], 0
    if task:
        yield task


def run_on_executor(
    job: Job, units: Sequence[int], order: Order, executor: Executor, in_flight: int
) -> Results:
    """Run units as tasks, with at most `in_flight` submitted and not yet finished."""
    tasks = _tasks(job, units)
    running: set[Future[list[Result]]] = set()
    finished: SimpleQueue[Future[list[Result]]] = SimpleQueue()
    try:
        while True:
            for task in islice(tasks, in_flight - len(running)):
                future = executor.submit(run_task, order, task)
                running.add(future)
                future.add_done_callback(finished.put)
            if not running:
                return
            future = yield from wait_for(finished)
            running.remove(future)
            yield from future.result()
    finally:
        for future in running:
            future.cancel()
