"""Runs a job's pieces, and collects their subtotals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from time import monotonic

from nqueens._backends import Backend
from nqueens._plans.job import Job
from nqueens._running.results import Piece, Result, Results, effort_of, run_piece
from nqueens._running.threads import Progress, run_in_threads


def run_here(
    job: Job, backend: Backend, threads: int, in_threads: bool, pieces: Iterator[Piece]
) -> Results:
    """Run pieces on this machine.

    A job that is over in a moment runs in the caller's thread, unless `in_threads`.
    """
    work = (partial(run_piece, job, piece, backend.name) for piece in pieces)
    if threads == 1 and job.brief and not in_threads:
        counter = backend.counter()
        return (each(counter) for each in work)
    return run_in_threads(work, backend, threads)


def gather(
    job: Job,
    units: Sequence[int],
    start: Callable[[Iterator[Piece]], Results],
    progress: Progress | None,
    in_parts: bool = False,
    earlier: Sequence[Result] = (),
    note: Callable[[Result | None], None] = lambda result: None,
    deadline: float | None = None,
) -> list[int]:
    """Return the subtotals of `units`, running whatever is not among the `earlier`.

    `note` is told of each new result, and of each tick. If work is still left at the
    `deadline`, a time on the `monotonic` clock, stop it and raise TimeoutError.
    """
    subtotals: dict[int, int] = {}
    parts: dict[int, dict[int | None, Result]] = {}  # of the units that have begun
    done = 0

    def take(result: Result) -> Result:
        """Return the result, or the whole unit's if it was the last part."""
        if result.part is not None:
            found = parts.setdefault(result.unit, {})
            found[result.part] = result
            if len(found) < job.units[result.unit].parts:
                return result
            result = _add_up(list(parts.pop(result.unit).values()))
        subtotals[result.unit] = result.subtotal
        return result

    for result in earlier:
        done += effort_of(job, take(result))
    total = sum(job.units[unit].effort for unit in units) if progress is not None else 0
    if progress is not None:
        progress(*((done, total) if total else (1, 1)))  # callers divide by the total
    with closing(start(_pieces(job, units, earlier, in_parts))) as results:
        for outcome in results:
            if outcome:
                done += effort_of(job, outcome)
                outcome = take(outcome)
            note(outcome)
            if progress is not None:
                progress(done, total)
            is_late = deadline is not None and monotonic() >= deadline
            if is_late and len(subtotals) < len(units):
                raise TimeoutError("the time ran out with the count still unfinished")
    return [subtotals[unit] for unit in units]


def _pieces(
    job: Job, units: Sequence[int], earlier: Sequence[Result], in_parts: bool
) -> Iterator[Piece]:
    """Yield what is left to do, lazily: at n = 30 there are millions of parts."""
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
    subtotal = sum(part.subtotal for part in parts)
    seconds = sum(part.seconds for part in parts)
    backends = "+".join(sorted({part.backend for part in parts}))
    return Result(parts[0].unit, None, subtotal, seconds, backends)
