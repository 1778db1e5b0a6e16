"""`steps`: the textbook search, one move at a time. It is written to be read."""

from collections.abc import Iterator
from typing import SupportsIndex

from nqueens._base.arguments import in_range
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import PartialBoard
from nqueens._puzzle import Puzzle


def steps(n: SupportsIndex | Puzzle) -> Iterator[PartialBoard]:
    """Return a lazy iterator over the board at each step of the textbook search.

    That search fills the rows from the top, and tries the columns from the left. A
    board gives the column of each row's queen, or None if the row has none. The first
    board has only the fixed queens, and another board follows each placing and each
    removal. The search carries on after a solution, until it has found them all. If a
    puzzle fixes two queens in one row, the only board has None there.

    Args:
        n: The size of an empty board, from 0 to 64, or a `Puzzle` of up to 64.
    """
    size = n.n if isinstance(n, Puzzle) else n
    size = in_range("n", size, 0, MAX_SEARCH, "to show the steps")
    return _search(n if isinstance(n, Puzzle) else Puzzle(size))


def _search(puzzle: Puzzle) -> Iterator[PartialBoard]:
    board: list[int | None] = [None] * puzzle.n
    blocked = set(puzzle.blocked)

    def is_safe(row: int, column: int) -> bool:
        """Say whether a new queen may stand on a square."""
        for other_row, other_column in enumerate(board):
            if other_column is not None:
                down, across = abs(other_row - row), abs(other_column - column)
                if down == 0 or across == 0 or down == across:
                    return False
        return (row, column) not in blocked

    def fill_the_next_row() -> Iterator[PartialBoard]:
        if None not in board:
            return  # Every row has a queen, so this is a solution.
        row = board.index(None)
        for column in range(puzzle.n):
            if is_safe(row, column):
                board[row] = column  # Place a queen,
                yield tuple(board)
                yield from fill_the_next_row()  # go on,
                board[row] = None  # and take her back.
                yield tuple(board)

    is_possible, fixed_rows = True, [row for row, _ in puzzle.queens]
    for row, column in puzzle.queens:
        is_possible = is_possible and is_safe(row, column)
        board[row] = column
    for row in fixed_rows:
        if fixed_rows.count(row) > 1:  # A board cannot hold two queens in one row.
            board[row] = None
    yield tuple(board)
    if is_possible:
        yield from fill_the_next_row()
