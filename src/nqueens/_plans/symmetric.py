"""What turns a count of boards into a count up to rotation and reflection.

By Burnside's lemma, that is the mean number of boards that each of the eight
symmetries leaves unchanged. No reflection leaves one so once n > 1.
"""

from functools import partial

from nqueens._backends import Counter
from nqueens._plans.job import Unit

SYMMETRIES = 8


def turned_units(n: int) -> list[Unit]:
    """Return a unit for each column of the first row's left half. Plan 1 has these."""
    return [Unit(3**n // 500 + 1, partial(_count_turned, n, c)) for c in range(n // 2)]


def _count_turned(n: int, column: int, counter: Counter) -> int:
    """Add up the boards that each turn fixes, with a queen at (0, column)."""
    half = counter.count_symmetric(n, 2, column)
    quarter = counter.count_symmetric(n, 4, column)  # the same in both directions
    return 2 * (half + 2 * quarter)  # doubled for the mirror images
