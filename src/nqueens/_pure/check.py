"""Checks whether boards are solutions, many at once."""

from collections.abc import Sequence
from operator import rshift
from typing import Any

from nqueens._base.squares import is_a_solution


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
    return min(board, default=0) == 0 and is_a_solution(board)
