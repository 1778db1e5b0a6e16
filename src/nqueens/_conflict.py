"""`conflict`: checks a board in linear time."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex

from nqueens._arguments import as_board
from nqueens._puzzle import Square


def conflict(board: Iterable[SupportsIndex]) -> tuple[Square, Square] | None:
    """Return the squares of two queens that attack each other, or None if none do.

    `board` gives each row's column. Raise ValueError if one is off the board.
    """
    columns = as_board(board)
    return first_attack(len(columns), lambda: enumerate(columns))


def first_attack(
    n: int, queens: Callable[[], Iterable[Square]]
) -> tuple[Square, Square] | None:
    """Find the first queen whom an earlier one attacks, and the first who does.

    `queens` gives the squares in row order. It is called again rather than stored,
    because ten million squares would take a gigabyte.
    """
    columns, rising, falling = bytearray(n), bytearray(2 * n), bytearray(2 * n)
    last_row = -1
    for row, column in queens():
        up, down = row + column, n + row - column
        if columns[column] or rising[up] or falling[down] or row == last_row:
            attacker = next(
                (r, c)
                for r, c in queens()
                if r == row or c == column or abs(r - row) == abs(c - column)
            )
            return attacker, (row, column)
        columns[column] = rising[up] = falling[down] = 1
        last_row = row
    return None
