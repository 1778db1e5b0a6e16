"""Solutions that a half or a quarter turn leaves unchanged."""

from collections.abc import Callable

from nqueens._pure.support import members


def count_symmetric(
    n: int, order: int, first_column: int, check: Callable[[], None]
) -> int:
    """Count the solutions that 1/order of a turn fixes, given the first queen.

    Each queen brings its images with it, anywhere on the board. So one integer
    holds every line taken: rows, columns, rising and then falling diagonals.
    """
    every = (1 << n) - 1

    def lines(row: int, column: int) -> int:
        rising, falling = 2 * n + row + column, 5 * n - row + column
        return 1 << row | 1 << n + column | 1 << rising | 1 << falling

    def place(taken: int, row: int, column: int) -> int:
        for _ in range(order):
            if taken & lines(row, column):
                return 0
            taken |= lines(row, column)
            for _ in range(4 // order):
                row, column = column, n - 1 - row  # a quarter turn
        if taken & every == every:
            return 1
        check()
        row = next(members(~taken))
        return sum(place(taken, row, free) for free in members(~taken >> n & every))

    centre = lines(n // 2, n // 2) if n % 2 else 0  # it is its own image
    return place(centre, 0, first_column)
