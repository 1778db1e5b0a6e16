"""The plan that counts an empty board by backtracking. No checkpoint stores it."""

from collections.abc import Sequence

from nqueens._base.masks import mirror_halves
from nqueens._plans.job import Job, RowsUnit, digest_of
from nqueens._plans.subdivide import subdivide

_LARGEST_UNDIVIDED_BOARD = 12  # Up to this size, a count is too short for threads.
# Each half is cut into about _FEW_UNITS, or into _MANY_UNITS from _LARGE_BOARD up.
_FEW_UNITS, _MANY_UNITS, _LARGE_BOARD = 10, 100, 15
# Like the number of solutions, the time grows as scale * (n / base) ** n. These two
# numbers were fitted to timings for n from 12 to 18.
_EFFORT_SCALE, _EFFORT_BASE = 500, 6.9


def backtrack_effort(n: int) -> int:
    """Return the expected nanoseconds to count an empty board, with vectors."""
    return int(_EFFORT_SCALE * (n / _EFFORT_BASE) ** n)


def job(n: int) -> Job:
    """Return the job that backtracks over the n x n board."""
    # Only one of each pair of mirror images is visited, and it is counted twice.
    copies, starts = (1, [[1] * n]) if n < 2 else (2, _starts(n))
    effort = backtrack_effort(n) // len(starts) + 1
    units = [RowsUnit(effort, start, copies) for start in starts]
    return Job("backtrack", units, digest=lambda: digest_of([n, starts]))


def _starts(n: int) -> list[Sequence[int]]:
    """Cut one of each pair of mirror images into puzzles, for threads to share."""
    starts = mirror_halves(n)
    if n <= _LARGEST_UNDIVIDED_BOARD:
        return starts
    wanted = _FEW_UNITS if n < _LARGE_BOARD else _MANY_UNITS
    return [smaller for start in starts for smaller in subdivide(start, wanted)]
