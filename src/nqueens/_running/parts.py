"""Runs the units of a job that a checkpoint or an executor shares.

A long unit is run as several parts, so that a checkpoint can save some of it.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from nqueens._backends import Backend
from nqueens._plans.job import Job
from nqueens._running.gather import gather
from nqueens._running.threads import Progress, run_in_threads, threads_for

if TYPE_CHECKING:
    from nqueens._interface import Counter


class Part(NamedTuple):
    """A numbered part of a numbered unit. A short unit is run whole, with no number."""

    unit: int
    part: int | None = None


class Result(NamedTuple):
    """A finished part, or a whole finished unit if `part` is None."""

    unit: int
    part: int | None
    subtotal: int  # What this part adds to the job's sum.
    seconds: float
    backend: str  # If a unit's parts ran on several backends, "+" joins their names.


# A generator of results in the order that they finish. While it waits, it yields None
# ten times a second, so that its caller can act. Closing it stops the work.
Results = Generator[Result | None, None, None]


def run_part(job: Job, part: Part, backend: str, counter: "Counter") -> Result:
    """Run one part, and time it."""
    started = perf_counter()
    subtotal = job.units[part.unit].run(counter, part.part)
    return Result(*part, subtotal, perf_counter() - started, backend)


def effort_of(job: Job, part: Part | Result) -> int:
    """Return a part's share of its unit's expected nanoseconds.

    The shares are rounded in such a way that they add up to exactly the unit's figure.
    """
    unit, number = job.units[part.unit], part.part
    if number is None:
        return unit.effort
    return unit.effort * (number + 1) // unit.parts - unit.effort * number // unit.parts


def run_here(
    job: Job,
    backend: Backend,
    threads: int | None,
    deadline: float,
    parts: Iterator[Part],
) -> Results:
    """Run parts on this machine's threads, and yield their results as they arrive."""
    work = (partial(run_part, job, part, backend.name) for part in parts)
    threads = threads_for([unit.effort for unit in job.units], backend, threads)
    return run_in_threads(work, backend, threads, deadline)


def run_nothing(backend: Backend, parts: Iterator[Part]) -> Results:
    """Yield the results of a puzzle that has been proved to have no solution."""
    for part in parts:
        yield Result(*part, subtotal=0, seconds=0.0, backend=backend.name)


def run_units(
    job: Job,
    start: Callable[[Iterator[Part]], Results],
    progress: Progress | None,
    deadline: float,
    units: Sequence[int],
    earlier: Sequence[Result] = (),
    note: Callable[[Result | None], None] = lambda result: None,
    in_parts: bool = True,
) -> list[int]:
    """Run the units that are not yet done, and return the subtotals of all of `units`.

    Args:
        job: The count that the units belong to.
        start: Runs some parts, and yields their results. It is a function such as
            `run_here`, with the other arguments already given.
        progress: Called as progress(done, total), in expected nanoseconds.
        deadline: The time at which to give up.
        units: The numbers of the units that are wanted.
        earlier: Results from a checkpoint, which are not computed again.
        note: Called with each new result, and with None while waiting for one.
        in_parts: Run each long unit as separate parts.
    """
    subtotals: dict[int, int] = {}
    # These are the finished parts of each unfinished unit.
    parts: dict[int, dict[int | None, Result]] = {}

    def record(result: Result) -> Result:
        """Keep a result and return it, or the unit's result if it completes one."""
        if result.part is not None:
            found = parts.setdefault(result.unit, {})
            found[result.part] = result
            if len(found) < job.units[result.unit].parts:
                return result
            result = _add_up(list(parts.pop(result.unit).values()))
        subtotals[result.unit] = result.subtotal
        return result

    def take(result: Result | None) -> int:
        note(result and record(result))
        return effort_of(job, result) if result else 0

    usable = [result for result in earlier if in_parts or result.part is None]
    done = sum(effort_of(job, record(result)) for result in usable)
    total = sum(job.units[unit].effort for unit in units)
    results = start(_parts(job, units, earlier, in_parts))
    gather(results, take, done, total, progress, deadline)
    return [subtotals[unit] for unit in units]


def _parts(
    job: Job, units: Sequence[int], earlier: Sequence[Result], in_parts: bool
) -> Iterator[Part]:
    """Yield the parts that are left to do. At n = 30 a list would have millions."""
    stored = {(result.unit, result.part) for result in earlier}
    for unit in units:
        if (unit, None) in stored:
            continue
        if not in_parts or job.units[unit].parts == 1:
            yield Part(unit)
        else:
            every = range(job.units[unit].parts)
            yield from (Part(unit, p) for p in every if (unit, p) not in stored)


def _add_up(parts: list[Result]) -> Result:
    """Combine the results of all of a unit's parts into the result of the unit."""
    subtotal = sum(part.subtotal for part in parts)
    seconds = sum(part.seconds for part in parts)
    backends = "+".join(sorted({part.backend for part in parts}))
    return Result(parts[0].unit, None, subtotal, seconds, backends)
