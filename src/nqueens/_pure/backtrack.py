"""The bitmask backtracker, row by row.

Three masks hold the columns of the next row that earlier queens attack: straight
down, and along each diagonal. Moving down a row shifts the last two.
"""

from collections.abc import Callable, Iterator, Sequence

from nqueens._pure.walk import Walk, members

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
    return extend(0, 0, 0, 0)


class RowWalk(Walk):
    """The solutions of an empty board in lexicographic order, a batch at a time."""

    def __init__(self, n: int, unique: bool) -> None:
        super().__init__(_walk_rows(n, unique))


def _walk_rows(n: int, unique: bool) -> Iterator[bytes]:
    every = (1 << n) - 1
    board = bytearray(n)
    # The least board of a class starts in the left half.
    stack = [(0, 0, 0, 0, every >> n // 2 if unique else every)]
    while stack:
        row, columns, left, right, untried = stack.pop()
        while untried:
            queen = untried & -untried
            board[row] = queen.bit_length() - 1
            if untried != queen:
                stack.append((row, columns, left, right, untried ^ queen))
            row, columns = row + 1, columns | queen
            left, right = (left | queen) << 1, (right | queen) >> 1
            untried = every & ~(columns | left | right)
        wanted = row == n and (not unique or _is_least_of_class(list(board)))
        yield bytes(board) if wanted else b""


def _is_least_of_class(board: list[int]) -> bool:
    n = len(board)
    transposed = sorted(range(n), key=board.__getitem__)
    return all(
        board <= image and board <= [n - 1 - column for column in image]
        for image in (board, board[::-1], transposed, transposed[::-1])
    )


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
