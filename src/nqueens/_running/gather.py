"""Runs a job's units of work, and collects their results, which are called subtotals.

A long unit can be run as several parts, so that a checkpoint can save some of it. A
"piece" is whatever is run in one go: a whole unit, or one part.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from nqueens._backends import Backend
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._plans.job import Job
from nqueens._running.results import Piece, Result, Results, effort_of, run_piece
from nqueens._running.threads import Progress, run_in_threads


def run_here(
    job: Job,
    backend: Backend,
    threads: int,
    in_threads: bool,
    pieces: Iterator[Piece],
    deadline: float = NO_DEADLINE,
) -> Results:
    """Run pieces on this machine's threads, and yield their results as they arrive.

    A short job for one thread runs in the caller's own, unless `in_threads` is set.
    """
    work = (partial(run_piece, job, piece, backend.name) for piece in pieces)
    if threads == 1 and job.brief and not in_threads:
        counter = backend.counter()
        return (each(counter) for each in work)
    return run_in_threads(work, backend, threads, deadline)


def run_nothing(backend: Backend, pieces: Iterator[Piece]) -> Results:
    """Yield the results of a puzzle that has been proved to have no solution."""
    for piece in pieces:
        yield Result(*piece, subtotal=0, seconds=0.0, backend=backend.name)


def gather(
    job: Job,
    units: Sequence[int],
    start: Callable[[Iterator[Piece]], Results],
    progress: Progress | None,
    in_parts: bool = False,
    earlier: Sequence[Result] = (),
    note: Callable[[Result | None], None] = lambda result: None,
    deadline: float = NO_DEADLINE,
) -> list[int]:
    """Run the units that are not yet done, and return the subtotals of all of `units`.

    Args:
        job: The count that the units belong to.
        units: The numbers of the units that are wanted.
        start: Runs some pieces, and yields their results. It is a function such as
            `run_here`, with the other arguments already given.
        progress: Called as progress(done, total), in expected nanoseconds.
        in_parts: Run each long unit as separate parts.
        earlier: Results from a checkpoint, which are not computed again.
        note: Called with each new result, and with None while waiting for one.
        deadline: A time on the `monotonic` clock. If work is still left then, it is
            stopped and TimeoutError is raised.
    """
    subtotals: dict[int, int] = {}
    # These are the finished parts of each unfinished unit.
    parts: dict[int, dict[int | None, Result]] = {}
    done = 0  # The expected nanoseconds of all the finished work.

    def take(result: Result) -> Result:
        """Record a result and return it, or the unit's result if it completes one."""
        if result.part is not None:
            found = parts.setdefault(result.unit, {})
            found[result.part] = result
            if len(found) < job.units[result.unit].parts:
                return result
            result = _add_up(list(parts.pop(result.unit).values()))
        subtotals[result.unit] = result.subtotal
        return result

    for result in earlier:
        if in_parts or result.part is None:
            done += effort_of(job, take(result))
    total = sum(job.units[unit].effort for unit in units) if progress is not None else 0
    if progress is not None:
        if total:
            progress(done, total)
        else:  # There is no work, but a callback may divide by the total.
            progress(1, 1)
    with closing(start(_pieces(job, units, earlier, in_parts))) as results:
        for outcome in results:
            if outcome:
                done += effort_of(job, outcome)
                outcome = take(outcome)
            note(outcome)
            if progress is not None:
                progress(done, total)
            if len(subtotals) < len(units):
                check_deadline(deadline)
    return [subtotals[unit] for unit in units]


def _pieces(
    job: Job, units: Sequence[int], earlier: Sequence[Result], in_parts: bool
) -> Iterator[Piece]:
    """Yield the pieces that are left to do. At n = 30 a list would have millions."""
    stored = {(result.unit, result.part) for result in earlier}
    for unit in units:
        if (unit, None) in stored:
            continue
        if not in_parts or job.units[unit].parts == 1:
            yield Piece(unit)
        else:
            every = range(job.units[unit].parts)
            yield from (Piece(unit, p) for p in every if (unit, p) not in stored)


def _add_up(parts: list[Result]) -> Result:
    """Combine the results of all of a unit's parts into the result of the unit."""
    subtotal = sum(part.subtotal for part in parts)
    seconds = sum(part.seconds for part in parts)
    backends = "+".join(sorted({part.backend for part in parts}))
    return Result(
        unit=parts[0].unit,
        part=None,
        subtotal=subtotal,
        seconds=seconds,
        backend=backends,
    )
