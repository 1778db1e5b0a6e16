"""Runs a job's units on this machine, and gathers their results from anywhere."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from nqueens._backends import Backend, Counter
from nqueens._jobs import Job

if TYPE_CHECKING:
    from queue import SimpleQueue

    from nqueens._checkpoint import Checkpoint

# The longest that the calling thread waits unwoken: on Windows, Ctrl-C cannot
# break a wait.
TICK_SECONDS = 0.1


class Result(NamedTuple):
    """A finished unit."""

    unit: int
    subtotal: int
    seconds: float


# Results as they finish, with None now and then while there are none. Closing
# the generator stops the work.
Results = Generator[Result | None, None, None]
Progress = Callable[[int, int], object]
Item = TypeVar("Item")


def run_unit(job: Job, unit: int, counter: Counter) -> Result:
    """Run one unit, and time it."""
    started = perf_counter()
    subtotal = job.units[unit].run(counter)
    return Result(unit, subtotal, perf_counter() - started)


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


def wait_for(queue: "SimpleQueue[Item]") -> Generator[None, None, Item]:
    """Yield None at each tick until the queue has an item, and then return it."""
    from queue import Empty

    while True:
        try:
            return queue.get(timeout=TICK_SECONDS)
        except Empty:
            pass
        yield None


def gather(
    job: Job,
    units: Sequence[int],
    start: Callable[[Sequence[int]], Results],
    progress: Progress | None,
    checkpoint: "Checkpoint | None",
) -> list[int]:
    """Return the subtotals of `units`, running those that no checkpoint has."""
    subtotals = dict(checkpoint.subtotals) if checkpoint else {}
    total = sum(job.units[unit].cost for unit in units)
    done = sum(job.units[unit].cost for unit in subtotals)
    if progress is not None:
        progress(*((done, total) if total else (1, 1)))  # callers divide by the total
    with closing(start([unit for unit in units if unit not in subtotals])) as results:
        for result in results:
            if result:
                subtotals[result.unit] = result.subtotal
                done += job.units[result.unit].cost
            if checkpoint:
                checkpoint.note(result)
            if progress is not None:
                progress(done, total)
    return [subtotals[unit] for unit in units]
