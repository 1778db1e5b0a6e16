"""The stream of finished pieces, wherever they were run."""

from collections.abc import Generator
from time import perf_counter
from typing import NamedTuple

from nqueens._backends import Counter
from nqueens._plans.job import Job


class Piece(NamedTuple):
    """What is run in one go: a unit, or one of its parts."""

    unit: int
    part: int | None = None  # None for the whole of it


class Result(NamedTuple):
    """A finished piece."""

    unit: int
    part: int | None
    subtotal: int
    seconds: float
    backend: str


# Results as they finish, with None now and then while there are none. Closing
# the generator stops the work.
Results = Generator[Result | None, None, None]


def run_piece(job: Job, piece: Piece, backend: str, counter: Counter) -> Result:
    """Run one piece, and time it."""
    started = perf_counter()
    subtotal = job.units[piece.unit].run(counter, piece.part)
    return Result(*piece, subtotal, perf_counter() - started, backend)


def effort_of(job: Job, piece: Piece | Result) -> int:
    """Return a piece's expected nanoseconds. A unit's parts add up to its own."""
    unit, part = job.units[piece.unit], piece.part
    if part is None:
        return unit.effort
    return unit.effort * (part + 1) // unit.parts - unit.effort * part // unit.parts
