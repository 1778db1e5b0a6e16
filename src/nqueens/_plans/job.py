"""A count as numbered units, whatever its method.

Threads, checkpoints and clusters see only this: they choose unit numbers, and add
up the subtotals that come back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from nqueens._backends import Counter
from nqueens._base.box import Box


class Subject(NamedTuple):
    """What is being counted."""

    n: int
    unique: bool = False
    open_squares: tuple[int, ...] | None = None  # None for the empty board

    def describe(self) -> str:
        """Name it as a user would."""
        if self.open_squares is None:
            return f"n = {self.n}" + ", unique" * self.unique
        size = sum(squares.bit_count() for squares in self.open_squares)
        name = digest_of(self.open_squares)[:8]
        return f"n = {self.n}, puzzle {name} with {size} open squares"


class Unit(NamedTuple):
    """A share of a job that gives one subtotal. It has either a box or other work."""

    effort: int  # nanoseconds on a compiled backend, very roughly
    work: Callable[[Counter], int] | None = None
    box: Callable[[], Box] | None = None
    parts: int = 1  # that it is cut into, so that no save is long in coming
    part_work: Callable[[int], Callable[[Counter], int]] | None = None  # with no box
    open_squares: Sequence[int] = ()  # that it counts on, if it is a puzzle's search

    def run(self, counter: Counter, part: int | None = None) -> int:
        """Return its subtotal, or that of one of its parts."""
        if part is None or self.parts == 1:
            if self.work:
                return self.work(counter)
            assert self.box is not None
            return counter.count_box(self.box())
        if self.part_work:
            return self.part_work(part)(counter)
        assert self.box is not None
        from nqueens._plans.stored.parts import part_of

        return counter.count_box(part_of(self.box(), part))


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


def digest_of(facts: Iterable[object]) -> str:
    """Hash the facts' reprs, end to end."""
    from hashlib import sha256

    digest = sha256()
    for fact in facts:
        digest.update(repr(fact).encode())
    return digest.hexdigest()[:32]
