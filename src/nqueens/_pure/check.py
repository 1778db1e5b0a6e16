"""Checks whether boards are solutions, many at once."""

from collections.abc import Sequence
from operator import add, rshift, sub
from typing import Any

from nqueens._base.squares import first_attack

# On a larger board, sets take too much memory: a gigabyte or so for the largest.
LARGEST_BOARD_FOR_SETS = 10_000


def check_boards(
    boards: memoryview, open_squares: Sequence[int] | None = None
) -> bytes:
    """Return a byte for each board: 1 if it is a solution, and otherwise 0.

    `boards` has one dimension for a single board, or two for many.
    """
    listed: list[Any] = boards.tolist() if boards.ndim == 2 else [boards]
    if not open_squares:
        return bytes(map(_is_valid, listed))
    return bytes(
        _is_valid(board) and all(row & 1 for row in map(rshift, open_squares, board))
        for board in listed
    )


def _is_valid(board: Sequence[int]) -> bool:
    """Say whether the queens fill every column, with no two on one diagonal."""
    n, rows = len(board), range(len(board))
    if n > LARGEST_BOARD_FOR_SETS:
        on_board = min(board) >= 0 and max(board) < n
        return on_board and not first_attack(n, lambda: enumerate(board))
    rising, falling = set(map(add, rows, board)), set(map(sub, rows, board))
    return set(board) == set(rows) and len(rising) == len(falling) == n
