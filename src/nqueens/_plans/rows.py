"""The plan that counts an empty board row by row. No file stores it."""

from collections.abc import Sequence
from functools import partial

from nqueens._backends import Counter
from nqueens._base.masks import subdivide
from nqueens._plans.job import Job, Unit, digest_of
from nqueens._plans.stored.turns import SYMMETRIES, turned_units


def job(n: int, unique: bool) -> Job:
    """Return the job that backtracks over the n x n board."""
    copies, starts = (1, [[1] * n]) if n < 2 else (2, _left_halves(n))
    effort = 6**n // (1500 * len(starts)) + 1
    units = [Unit(effort, partial(count_rows, copies, start)) for start in starts]
    divisor = SYMMETRIES if unique and n > 1 else 1
    if divisor > 1:
        units += turned_units(n)
    return Job(
        "backtrack", units, n <= 13, divisor, lambda: digest_of([n, divisor, starts])
    )


def _left_halves(n: int) -> list[Sequence[int]]:
    """Keep the first queen, or failing that the second, to the left half."""
    every, left_half = (1 << n) - 1, (1 << n // 2) - 1
    starts: list[Sequence[int]] = [[left_half] + [every] * (n - 1)]
    if n % 2:
        starts.append([1 << n // 2, left_half] + [every] * (n - 2))
    if n <= 11:
        return starts
    return [s for start in starts for s in subdivide(start, 10 if n < 15 else 100)]


def count_rows(copies: int, open_squares: Sequence[int], counter: Counter) -> int:
    """Run a unit of the row-by-row method."""
    return copies * counter.count_by_rows(open_squares)
