"""The bitmask backtracker, row by row.

Three masks hold the columns of the next row that earlier queens attack: straight
down, and along each diagonal. Moving down a row shifts the last two.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

UNWATCHED_ROWS = 7  # the last rows run with no look at the stop flag


def count_by_rows(open_squares: Sequence[int], check: Callable[[], None]) -> int:
    """Count the solutions on the open squares."""
    n = len(open_squares)
    watched = n - UNWATCHED_ROWS

    def extend(row: int, columns: int, left: int, right: int) -> int:
        if row == n:
            return 1
        if row <= watched:
            check()
        total = 0
        untried = open_squares[row] & ~(columns | left | right)
        while untried:
            queen = untried & -untried
            untried ^= queen
            total += extend(
                row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1
            )
        return total

    check()
    # Without this, only the last row would find out that a line has no square.
    has_room = all(open_squares) and reduce(or_, open_squares, 0) == (1 << n) - 1
    return extend(0, 0, 0, 0) if has_room else 0
