"""Solutions that a half or a quarter turn leaves unchanged."""

from collections.abc import Callable, Sequence

from nqueens._pure.support import members


def count_symmetric(
    open_squares: Sequence[int], orbit: int, check: Callable[[], None]
) -> int:
    """Count the solutions on the open squares that 1/orbit of a turn fixes.

    Each queen brings its images with it, anywhere on the board. So one integer
    holds every line taken: rows, columns, rising and then falling diagonals.
    """
    n = len(open_squares)
    every = (1 << n) - 1

    def lines(row: int, column: int) -> int:
        rising, falling = 2 * n + row + column, 5 * n - row + column
        return 1 << row | 1 << n + column | 1 << rising | 1 << falling

    def place(taken: int, row: int, column: int, queens: int = orbit) -> int:
        for _ in range(queens):
            if taken & lines(row, column) or not open_squares[row] >> column & 1:
                return 0
            taken |= lines(row, column)
            for _ in range(4 // orbit):
                row, column = column, n - 1 - row  # a quarter turn
        return complete(taken)

    def complete(taken: int) -> int:
        if taken & every == every:
            return 1
        check()
        row = next(members(~taken))
        return sum(place(taken, row, free) for free in members(~taken >> n & every))

    # The centre is its own image.
    return place(0, n // 2, n // 2, queens=1) if n % 2 else complete(0)
