"""`conflict`: checks a board in linear time."""

from collections.abc import Iterable
from typing import SupportsIndex

from nqueens._base.arguments import as_board
from nqueens._base.squares import Square, first_attack


def conflict(board: Iterable[SupportsIndex]) -> tuple[Square, Square] | None:
    """Return the squares of two queens that attack each other, or None if none do.

    `board` gives each row's column. Raise ValueError if one is off the board.
    """
    columns = as_board(board)
    return first_attack(len(columns), lambda: enumerate(columns))
