"""Runs a list of functions on this machine's threads.

Each thread has its own `Counter`, the backend's object that does the counting, and
passes it to each function that it runs. The compiled core releases the GIL while it
counts, so the threads run in parallel.
"""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from nqueens._backends import Backend
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._base.errors import warn_caller

if TYPE_CHECKING:
    from queue import SimpleQueue
    from threading import Thread

    from nqueens._interface import Counter

# While the calling thread waits for results, it wakes this often. Each waking is a
# "tick". It lets the thread report progress, check a timeout, and notice Ctrl-C, which
# on Windows cannot interrupt a wait.
TICK_SECONDS = 0.1
# For work of fewer nanoseconds than this, threads cost more time than they save.
_SMALL_EFFORT = 3_000_000

Item = TypeVar("Item")
# A function for a thread to run. It must end soon after its counter is stopped.
Work = Callable[["Counter"], Item]
# It is called as progress(done, total), usually in expected nanoseconds on one thread.
Progress = Callable[[int, int], object]


class Executor(Protocol):
    """The one method that we use of `concurrent.futures.Executor`.

    That class is not used for annotations, because its module is slow to import.
    """

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Any:
        """Start a call, and return its `Future`."""


def run_in_threads(
    work: Iterator[Work[Item]],
    backend: Backend,
    threads: int,
    deadline: float = NO_DEADLINE,
) -> Generator[Item | None, None, None]:
    """Run functions on threads, and yield their values in the order that they finish.

    While waiting, yield None every TICK_SECONDS. Closing the generator stops the work.

    The caller's thread only waits, so it stays free for Ctrl-C and for its deadline.
    But if no thread can be started, the caller's thread does the work, and None is
    never yielded. The work itself then looks out for Ctrl-C and for `deadline`.
    """
    from queue import SimpleQueue
    from threading import Lock, Thread

    # A worker puts each value here, and at last either its error or None for "done".
    finished: SimpleQueue[Item | BaseException | None] = SimpleQueue()
    turn = Lock()  # A thread holds this while it takes the next function from `work`.

    def serve(counter: "Counter") -> None:
        try:
            while True:
                with turn:
                    taken = next(work, None)
                if taken is None:
                    return finished.put(None)
                finished.put(taken(counter))
        except BaseException as error:
            finished.put(error)

    counters = [backend.counter() for _ in range(threads)]
    # `daemon` is left at its default, because a subinterpreter may forbid daemon
    # threads.
    workers = [Thread(target=serve, args=[counter]) for counter in counters]
    try:
        # No thread may work until all have started. If an early one took the last of
        # the memory, a later one could die before it reports, and `start` would hang.
        with turn:
            started = _start_as_many_as_possible(workers)
        if not started:
            counters[0].watch(partial(check_deadline, deadline))
            yield from (each(counters[0]) for each in work)
        for _ in range(started):
            while (outcome := (yield from wait_for(finished))) is not None:
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome
    finally:
        while counters:
            counters.pop().stop()
        while workers:
            if (worker := workers.pop()).is_alive():
                worker.join()
        # An error's traceback leads back to the queue and to this frame. If either
        # still held the error, that cycle would keep the counters' memory in use.
        outcome = None
        while not finished.empty():
            finished.get()


def _start_as_many_as_possible(workers: Sequence["Thread"]) -> int:
    """Start threads until one is refused, and return how many have started."""
    if sys.is_finalizing():
        return 0  # Python 3.11 would wait for ever for a thread that cannot run.
    for started, worker in enumerate(workers):
        try:
            worker.start()
        except RuntimeError as refusal:
            working = max(started, 1)  # With none, the caller's thread does the work.
            if working < len(workers):
                warn_caller(
                    f"nqueens is using {working} of {len(workers)} threads, "
                    f"because Python would start no more: {refusal}"
                )
            return started
    return len(workers)


def wait_for(queue: "SimpleQueue[Item]") -> Generator[None, None, Item]:
    """Yield None at each tick until the queue has an item, and then return it."""
    from queue import Empty

    while True:
        try:
            return queue.get(timeout=TICK_SECONDS)
        except Empty:
            pass
        yield None


def threads_for(efforts: Sequence[int], backend: Backend, asked: int | None) -> int:
    """Return how many threads to use for work with these expected nanoseconds.

    `asked` is the user's limit, if any. Small jobs get one thread whatever it says.
    """
    if len(efforts) < 2 or (backend.compiled and sum(efforts) < _SMALL_EFFORT):
        return 1
    return min(asked or default_threads(backend), len(efforts))


def default_threads(backend: Backend) -> int:
    """Return the number of usable CPUs, or 1 if more threads would not help."""
    from nqueens._running.cpus import usable_cpus

    return usable_cpus() if runs_in_parallel(backend) else 1


def runs_in_parallel(backend: Backend) -> bool:
    """Say whether threads can count at once. Pure Python under the GIL cannot."""
    return backend.compiled or not getattr(sys, "_is_gil_enabled", lambda: True)()
