"""A piece of a count and its result, as threads, executors and checkpoints see them."""

from collections.abc import Generator
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from nqueens._plans.job import Job

if TYPE_CHECKING:
    from nqueens._interface import Counter


class Piece(NamedTuple):
    """The work that is run in one go: a numbered unit of a job, or a part of one."""

    unit: int
    part: int | None = None  # None means the whole unit.


class Result(NamedTuple):
    """A finished piece."""

    unit: int
    part: int | None
    subtotal: int  # What this piece adds to the job's sum.
    seconds: float
    backend: str  # If a unit's parts ran on several backends, "+" joins their names.


# A generator of results in the order that they finish. While it waits, it yields None
# ten times a second, so that its caller can act. Closing it stops the work.
Results = Generator[Result | None, None, None]


def run_piece(job: Job, piece: Piece, backend: str, counter: "Counter") -> Result:
    """Run one piece, and time it."""
    started = perf_counter()
    subtotal = job.units[piece.unit].run(counter, piece.part)
    return Result(*piece, subtotal, perf_counter() - started, backend)


def effort_of(job: Job, piece: Piece | Result) -> int:
    """Return a piece's expected nanoseconds, which for a part is its share of the unit.

    The shares are rounded in such a way that they add up to exactly the unit's figure.
    """
    unit, part = job.units[piece.unit], piece.part
    if part is None:
        return unit.effort
    return unit.effort * (part + 1) // unit.parts - unit.effort * part // unit.parts
