"""Runs a job's units on this machine."""

import sys
from collections.abc import Sequence

from nqueens._backends import Backend, Counter
from nqueens._plans.job import Job
from nqueens._running.cpus import usable_cpus
from nqueens._running.results import Result, Results, run_unit, wait_for

_SMALL_JOB_EFFORT = 3_000_000  # nanoseconds: threads would take more than they save


def run_inline(job: Job, units: Sequence[int], backend: Backend) -> Results:
    """Run units in the calling thread."""
    counter = backend.counter()
    for unit in units:
        yield run_unit(job, unit, counter)


def run_in_threads(
    job: Job, units: Sequence[int], backend: Backend, threads: int
) -> Results:
    """Run units in worker threads, so that the caller stays free for Ctrl-C."""
    from queue import Empty, SimpleQueue
    from threading import Thread

    waiting: SimpleQueue[int] = SimpleQueue()
    finished: SimpleQueue[Result | BaseException] = SimpleQueue()
    for unit in units:
        waiting.put(unit)

    def work(counter: Counter) -> None:
        try:
            while True:
                finished.put(run_unit(job, waiting.get_nowait(), counter))
        except Empty:
            pass
        except BaseException as error:
            finished.put(error)

    counters = [backend.counter() for _ in range(threads)]
    workers = [Thread(target=work, args=[c], daemon=True) for c in counters]
    try:
        try:
            for worker in workers:
                worker.start()
        except RuntimeError as error:
            raise MemoryError(f"could not start {threads} threads") from error
        for _ in units:
            outcome = yield from wait_for(finished)
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        for counter in counters:
            counter.stop()
        for worker in workers:
            if worker.is_alive():
                worker.join()


def threads_for(job: Job, backend: Backend, asked: int | None) -> int:
    """Return how many threads a job can put to use."""
    if len(job.units) < 2:
        return 1
    if backend.compiled and sum(unit.effort for unit in job.units) < _SMALL_JOB_EFFORT:
        return 1
    return min(asked or default_threads(backend), len(job.units))


def default_threads(backend: Backend) -> int:
    """Use every usable CPU, unless the threads would only take turns at the GIL."""
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    return usable_cpus() if backend.compiled or not has_gil else 1
