"""Counts, one at a time, the solutions that a half or a quarter turn leaves unchanged.

Each queen is placed together with her "orbit": the two or four squares that repeating
the turn takes her through.

An orbit's queens are all over the board, so the masks cannot be shifted row by row as
they are in `backtrack.py`. One integer, `taken`, has a fixed bit for every line:

    from bit 4n + 1        from bit 2n          from bit n    from bit 0
    +--------------------+--------------------+-------------+----------+
    | falling diagonals  | rising diagonals   | columns     | rows     |
    +--------------------+--------------------+-------------+----------+
"""

from collections.abc import Callable, Sequence

from nqueens._pure.support import members


def count_symmetric(
    open_squares: Sequence[int], orbit: int, check: Callable[[], None]
) -> int:
    """Count the solutions on the open squares that a turn leaves unchanged.

    `orbit` is 2 for a half turn, or 4 for a quarter turn. `check` is called often, and
    stops the count by raising an exception.
    """
    n = len(open_squares)
    every = (1 << n) - 1  # every row, or every column
    quarter_turns = 4 // orbit

    def lines(row: int, column: int) -> int:
        """Return the bits of `taken` for the four lines through a square."""
        rising, falling = 2 * n + row + column, 5 * n - row + column
        return (1 << row) | (1 << (n + column)) | (1 << rising) | (1 << falling)

    def place(taken: int, row: int, column: int, queens: int = orbit) -> int:
        """Put queens on a square's orbit, and count the ways to finish the board."""
        for _ in range(queens):
            if taken & lines(row, column) or not (open_squares[row] >> column) & 1:
                return 0
            taken |= lines(row, column)
            for _ in range(quarter_turns):
                row, column = column, n - 1 - row
        return complete(taken)

    def complete(taken: int) -> int:
        """Count the ways to fill the empty rows with whole orbits."""
        if (taken & every) == every:
            return 1
        check()
        row = next(members(~taken))  # the first row that has no queen
        free_columns = (~taken >> n) & every
        return sum(place(taken, row, column) for column in members(free_columns))

    # Orbits hold even numbers of queens, except for the centre square, which no turn
    # moves. So if n is odd, there must be a queen in the centre.
    if n % 2:
        return place(taken=0, row=n // 2, column=n // 2, queens=1)
    return complete(taken=0)
