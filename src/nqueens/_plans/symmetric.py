"""The boards that a turn leaves unchanged.

They also give the count up to rotation and reflection. By Burnside's lemma, that is
the mean number of boards that each of the eight symmetries leaves unchanged. No
reflection leaves one so once n > 1.
"""

from functools import partial

from nqueens._backends import Counter
from nqueens._plans.job import Job, Unit

SYMMETRIES = 8


def turned_units(n: int) -> list[Unit]:
    """Return a unit for each column of the first row's left half. Plan 1 has these."""
    return [Unit(3**n // 500 + 1, partial(_count_turned, n, c)) for c in range(n // 2)]


def _count_turned(n: int, column: int, counter: Counter) -> int:
    """Add up the boards that each turn fixes, with a queen at (0, column)."""
    half = counter.count_symmetric(n, 2, column)
    quarter = counter.count_symmetric(n, 4, column)  # the same in both directions
    return 2 * (half + 2 * quarter)  # doubled for the mirror images


def job(n: int, order: int) -> Job:
    """Return the job that counts the boards that 1/order of a turn leaves unchanged."""

    def count(column: int, counter: Counter) -> int:
        # A mirror image is as symmetric, and the middle column is the centre queen's.
        return 2 * counter.count_symmetric(n, order, column)

    units = [
        Unit(unit.effort, partial(count, c)) for c, unit in enumerate(turned_units(n))
    ]
    if n < 2:
        units = [Unit(1, lambda counter: counter.count_by_rows([1] * n))]
    return Job("backtrack", units, brief=n <= 18)
