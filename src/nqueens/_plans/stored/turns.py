"""The boards that a turn leaves unchanged.

They also give the count up to rotation and reflection. By Burnside's lemma, that is
the mean number of boards that each of the eight symmetries leaves unchanged. No
reflection leaves one so once n > 1.

Plan 1 has the `turned_units`, so their subtotals and their parts are FROZEN.
"""

from collections.abc import Callable
from functools import partial

from nqueens._backends import Counter
from nqueens._plans.job import Job, Unit

SYMMETRIES = 8
_LARGEST_UNCUT_BOARD = 22


def turned_units(n: int) -> list[Unit]:
    """Return the units that add up the boards that each of the three turns fixes."""
    return _units(n, {2: 1, 4: 2})  # a quarter turn fixes the same in both directions


def job(n: int, order: int) -> Job:
    """Return the job that counts the boards that 1/order of a turn leaves unchanged."""
    units = _units(n, {order: 1})
    if n < 2:
        units = [Unit(1, lambda counter: counter.count_by_rows([1] * n))]
    return Job("backtrack", units, brief=n <= 18)


def _units(n: int, weights: dict[int, int]) -> list[Unit]:
    """Make a unit for each first queen in the left half, and a part for each second."""

    def work(*columns: int) -> Callable[[Counter], int]:
        squares = [1 << c for c in columns] + [(1 << n) - 1] * (n - len(columns))
        # A mirror image is as symmetric, and the middle column is the centre queen's.
        return lambda counter: sum(
            2 * weight * counter.count_symmetric(squares, order)
            for order, weight in weights.items()
        )

    effort, parts = 3**n // 500 + 1, n if n > _LARGEST_UNCUT_BOARD else 1
    return [
        Unit(effort, work(column), parts=parts, part_work=partial(work, column))
        for column in range(n // 2)
    ]
