"""The plans that backtrack over an empty board. No file stores them."""

from collections.abc import Sequence

from nqueens._plans.job import Job, RowsUnit, Unit
from nqueens._plans.stored.digest import digest_of
from nqueens._plans.stored.turns import SYMMETRIES, turn_units
from nqueens._plans.subdivide import subdivide


def job(n: int, unique: bool) -> Job:
    """Return the job that backtracks over the n x n board."""
    copies, starts = (1, [[1] * n]) if n < 2 else (2, _left_halves(n))
    effort = 6**n // (1500 * len(starts)) + 1
    units: list[Unit] = [RowsUnit(effort, start, copies) for start in starts]
    divisor = SYMMETRIES if unique and n > 1 else 1
    if divisor > 1:
        units += turn_units(n)
    return Job(
        "backtrack", units, n <= 13, divisor, lambda: digest_of([n, divisor, starts])
    )


def symmetric_job(n: int, orbit: int) -> Job:
    """Return the job that counts the solutions that 1/orbit of a turn leaves as is."""
    units = turn_units(n, (orbit,)) or [RowsUnit(1, [1] * n)]
    return Job("backtrack", units, brief=n <= 18)


def _left_halves(n: int) -> list[Sequence[int]]:
    """Keep the first queen, or failing that the second, to the left half."""
    every, left_half = (1 << n) - 1, (1 << n // 2) - 1
    starts: list[Sequence[int]] = [[left_half] + [every] * (n - 1)]
    if n % 2:
        starts.append([1 << n // 2, left_half] + [every] * (n - 2))
    if n <= 11:
        return starts
    return [s for start in starts for s in subdivide(start, 10 if n < 15 else 100)]
