"""A count as numbered units, whatever its method.

Threads, checkpoints and clusters see only this: they choose unit numbers, and add
up the subtotals that come back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from nqueens._backends import Counter


class Unit(NamedTuple):
    """A share of a job that gives one subtotal."""

    effort: int  # nanoseconds on a compiled backend, very roughly
    run: Callable[[Counter], int]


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
