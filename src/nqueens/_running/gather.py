"""Collects the results of some work, while reporting progress and watching the time."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from nqueens._backends import Backend
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._running.threads import Item, Progress, Work, run_in_threads, threads_for

if TYPE_CHECKING:
    from nqueens._interface import Counter

# Work of fewer nanoseconds than this needs no progress bar, and cannot delay Ctrl-C.
BRIEF_EFFORT = 30_000_000


def gather(
    outcomes: Generator[Item | None, None, None],
    take: Callable[[Item | None], int],
    done: int,
    total: int,
    progress: Progress | None,
    deadline: float,
) -> None:
    """Pass each outcome to `take`, which returns the effort that it completes.

    An effort is a number of expected nanoseconds. `done` and `total` are the efforts of
    the work that is already finished, and of all of it. An outcome of None only means
    that time has passed. Work that is left at the deadline ends with TimeoutError.
    """
    if not total:  # There is no work, but a callback may divide by the total.
        done = total = 1
    try:
        if progress is not None:
            progress(done, total)
        for outcome in outcomes:
            done += take(outcome)
            if progress is not None:
                progress(done, total)
            if done < total:
                check_deadline(deadline)
    finally:
        outcomes.close()


def run_all(
    work: Sequence[tuple[int, Work[Item]]],
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
    deadline: float = NO_DEADLINE,
) -> list[Item]:
    """Run some functions on this machine, and return their values in the same order.

    Each entry of `work` is (effort, function). The efforts decide how many threads run.
    """
    efforts = [effort for effort, _ in work]
    total, threads = sum(efforts), threads_for(efforts, backend, threads)
    is_watched = progress is not None or deadline != NO_DEADLINE
    if threads == 1 and not is_watched and total * backend.slowdown < BRIEF_EFFORT:
        # Starting a thread would take longer than a small count does.
        counter = backend.counter()
        return [function(counter) for _, function in work]
    values: dict[int, Item] = {}

    def run(index: int, counter: "Counter") -> int:
        values[index] = work[index][1](counter)
        return efforts[index]

    every = (partial(run, index) for index in range(len(work)))
    finished = run_in_threads(every, backend, threads, deadline)
    gather(finished, lambda effort: effort or 0, 0, total, progress, deadline)
    return [values[index] for index in range(len(work))]
