"""Runs a job's pieces on this machine."""

import sys
from collections.abc import Iterator

from nqueens._backends import Backend, Counter
from nqueens._plans.job import Job
from nqueens._running.cpus import usable_cpus
from nqueens._running.results import Piece, Result, Results, run_piece, wait_for

_SMALL_JOB_EFFORT = 3_000_000  # nanoseconds: threads would take more than they save


def run_inline(job: Job, pieces: Iterator[Piece], backend: Backend) -> Results:
    """Run pieces in the calling thread."""
    counter = backend.counter()
    for piece in pieces:
        yield run_piece(job, piece, counter, backend.name)


def run_in_threads(
    job: Job, pieces: Iterator[Piece], backend: Backend, threads: int
) -> Results:
    """Run pieces in worker threads, so that the caller stays free for Ctrl-C."""
    from queue import SimpleQueue
    from threading import Lock, Thread

    finished: SimpleQueue[Result | BaseException | None] = SimpleQueue()
    turn = Lock()  # to take the next piece

    def work(counter: Counter) -> None:
        try:
            while True:
                with turn:
                    piece = next(pieces, None)
                if piece is None:
                    return finished.put(None)
                finished.put(run_piece(job, piece, counter, backend.name))
        except BaseException as error:
            finished.put(error)

    counters = [backend.counter() for _ in range(threads)]
    workers = [Thread(target=work, args=[c], daemon=True) for c in counters]
    try:
        # None may work until all have started. If an early one took the last of the
        # memory, a later one could die before it reports, and `start` would hang.
        with turn:
            try:
                for worker in workers:
                    worker.start()
            except RuntimeError as error:
                raise MemoryError(f"could not start {threads} threads") from error
        for _ in workers:
            while outcome := (yield from wait_for(finished)):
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


def run_here(
    job: Job, backend: Backend, threads: int, watched: bool, pieces: Iterator[Piece]
) -> Results:
    """Run pieces on this machine, in threads unless the job is over in a moment."""
    # In pure Python even a brief unit would keep a `watched` job's progress waiting.
    if threads == 1 and job.brief and (backend.compiled or not watched):
        return run_inline(job, pieces, backend)
    return run_in_threads(job, pieces, backend, threads)
