"""The bitmask backtracker, which counts solutions by placing one queen in each row.

A set of columns is an integer, with bit c standing for column c. Three such masks say
which squares of the next row are attacked: `columns` straight down, and `left` and
`right` along the diagonals. Each step down a row moves a diagonal attack one column
along, which is one shift. `_core.pyx` draws an example.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from nqueens._base.masks import mirror_halves

# The search does not check the stop flag once fewer than this many rows are left. Those
# rows take very little time to finish, but they are where most of the calls are made.
UNWATCHED_ROWS = 7


def count_board(kernel: str, n: int) -> int:
    """Count an empty board's solutions, by visiting half of them and doubling."""
    if n < 2:  # Such a board is its own mirror image.
        return count_by_rows(kernel, [1] * n)
    return 2 * sum(count_by_rows(kernel, half) for half in mirror_halves(n))


def count_by_rows(
    kernel: str, open_squares: Sequence[int], check: Callable[[], None] = lambda: None
) -> int:
    """Count the solutions, given a mask of the open squares of each row.

    `check` is called often, and stops the count by raising an exception.
    """
    n = len(open_squares)
    last_watched_row = n - UNWATCHED_ROWS

    def extend(row: int, columns: int, left: int, right: int) -> int:
        """Count the ways to fill the rows from `row` down."""
        if row == n:
            return 1
        if row <= last_watched_row:
            check()
        total = 0
        untried = open_squares[row] & ~(columns | left | right)
        while untried:
            queen = untried & -untried  # the lowest set bit
            untried ^= queen
            total += extend(
                row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1
            )
        return total

    check()
    # If a row or a column has no open square, there is no solution. Look for that now,
    # because the search might not find it out until it reached the last row.
    if not all(open_squares) or reduce(or_, open_squares, 0) != (1 << n) - 1:
        return 0
    return extend(row=0, columns=0, left=0, right=0)
