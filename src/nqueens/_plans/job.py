"""A count as a job: a list of numbered units of work, whatever the counting method.

Each unit can be run on its own, and its result is called a subtotal. The code for
threads, checkpoints and clusters knows nothing else about a count. It chooses unit
numbers to run, and adds up the subtotals that come back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from nqueens._base.box import Box
    from nqueens._interface import Counter


class Subject(NamedTuple):
    """What is being counted. Whoever makes one must have checked that n is in range."""

    n: int
    unique: bool = False  # Whether rotations and reflections of a board count as one.
    # For a puzzle, a bitmask of each row's open columns. For an empty board, None.
    open_squares: tuple[int, ...] | None = None


class Unit(Protocol):
    """An independent share of a job, such as a RowsUnit, SearchUnit or BoxUnit."""

    effort: int  # A very rough guess at its nanoseconds on a compiled backend.
    # A long unit can be run as this many parts, so that a checkpoint can save often.
    parts: int = 1

    def run(self, counter: "Counter", part: int | None = None) -> int:
        """Return the subtotal of this unit, or of one of its parts."""


class RowsUnit(Unit):
    """The solutions on some open squares, counted by backtracking row by row.

    The count is multiplied by `copies`, which is 2 if it also stands for mirror images.
    """

    def __init__(self, effort: int, squares: Sequence[int], copies: int = 1) -> None:
        self.effort, self.open_squares, self.copies = effort, squares, copies

    def run(self, counter: "Counter", part: int | None = None) -> int:
        return self.copies * counter.count_by_rows(self.open_squares)


class SearchUnit(Unit):
    """The solutions on some open squares, counted by the search.

    The search fills next whichever row or column has the fewest open squares.
    """

    def __init__(
        self, effort: int, squares: Sequence[int], found: int | None = None
    ) -> None:
        self.effort, self.open_squares = effort, squares
        self._found = found  # The subtotal, if the planner's trial has found it.

    def run(self, counter: "Counter", part: int | None = None) -> int:
        if self._found is None:
            return counter.count_by_search(self.open_squares)
        return self._found


class BoxUnit(Unit):
    """Some terms of the colour split. Their box is listed only when it is needed."""

    def __init__(self, effort: int, box: Callable[[], "Box"]) -> None:
        self.effort, self.box = effort, box

    def run(self, counter: "Counter", part: int | None = None) -> int:
        return counter.count_box(self.box())


class Job(NamedTuple):
    """Units whose subtotals add up to `divisor` times the count."""

    method: str  # "split", "backtrack" or "search".
    units: Sequence[Unit]
    divisor: int = 1  # This is 8 for a count up to rotation and reflection, with n > 1.
    # Returns a hash of everything that defines the units. A checkpoint or a worker with
    # a different hash has different units. A job that stays in one process needs no
    # hash, and the default, `str`, returns "".
    digest: Callable[[], str] = str
    # A cost for each unit, by which the units are divided between shards. Unlike the
    # efforts, the costs never change between releases. Only stored plans have them.
    costs: Sequence[int] = ()

    def total(self, subtotals: Iterable[int]) -> int:
        """Turn the subtotals of all the units into the count."""
        count, remainder = divmod(sum(subtotals), self.divisor)
        if remainder:
            raise ArithmeticError("the subtotals are inconsistent: one must be wrong")
        return count


def digest_of(facts: Iterable[object]) -> str:
    """Hash the facts' reprs, end to end, for a job's `digest`."""
    from hashlib import sha256

    return sha256("".join(map(repr, facts)).encode()).hexdigest()[:32]
