"""A count as numbered units, whatever its method.

Threads, checkpoints and clusters see only this: they choose unit numbers, and add
up the subtotals that come back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from nqueens._backends import Counter
from nqueens._base.box import Box


class Subject(NamedTuple):
    """What is being counted. Its n has been checked, and is not checked again."""

    n: int
    unique: bool = False
    open_squares: tuple[int, ...] | None = None  # None for the empty board


class Unit(Protocol):
    """A share of a job: a RowsUnit, a SearchUnit, a BoxUnit or a TurnUnit."""

    effort: int  # nanoseconds on a compiled backend, very roughly
    parts: int = 1  # that it is cut into, so that no save is long in coming

    def run(self, counter: Counter, part: int | None = None) -> int:
        """Return its subtotal, or that of one of its parts."""


class RowsUnit(Unit):
    """The solutions on some open squares, counted row by row."""

    def __init__(self, effort: int, squares: Sequence[int], copies: int = 1) -> None:
        self.effort, self.open_squares, self.copies = effort, squares, copies

    def run(self, counter: Counter, part: int | None = None) -> int:
        return self.copies * counter.count_by_rows(self.open_squares)


class SearchUnit(Unit):
    """The solutions on some open squares, counted tightest line first."""

    def __init__(
        self, effort: int, squares: Sequence[int], found: int | None = None
    ) -> None:
        self.effort, self.open_squares = effort, squares
        self._found = found  # if the search ended while its method was being chosen

    def run(self, counter: Counter, part: int | None = None) -> int:
        if self._found is None:
            return counter.count_by_search(self.open_squares)
        return self._found


class Portion(NamedTuple):
    """A box that may be shared between threads, by cutting its odd row sets."""

    effort: int  # of the whole box
    odd_rows: int  # how many odd row sets it has
    box: Callable[[int, int], Box]  # returns the box with those from a start to a stop


class Job(NamedTuple):
    """Units whose subtotals add up to `divisor` times the count."""

    method: str
    units: Sequence[Unit]
    brief: bool  # no compiled unit can take long enough to hold up Ctrl-C
    divisor: int = 1
    # Sums up all that gives a unit's number its meaning. A file or a worker that has
    # another digest has other units. Jobs that stay in one process need none.
    digest: Callable[[], str] = str
    costs: Sequence[int] = ()  # a stored plan's frozen figures, which deal out shards

    def total(self, subtotals: Iterable[int]) -> int:
        """Turn the subtotals of all the units into the count."""
        count, remainder = divmod(sum(subtotals), self.divisor)
        if remainder:
            raise ArithmeticError("the subtotals are inconsistent: one must be wrong")
        return count
