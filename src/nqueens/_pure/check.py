"""Checking many boards at once."""

from collections.abc import Sequence
from operator import add, sub
from typing import Any

from nqueens._base.squares import first_attack


def check_boards(boards: memoryview) -> bytes:
    """Return a byte for one board, or for each of an array's: 1 if it is valid."""
    listed: list[Any] = boards.tolist() if boards.ndim == 2 else [boards]
    return bytes(map(_is_valid, listed))


def _is_valid(board: Sequence[int]) -> bool:
    n, rows = len(board), range(len(board))
    if n > 10_000:  # sets could take a gigabyte
        on_board = min(board) >= 0 and max(board) < n
        return on_board and not first_attack(n, lambda: enumerate(board))
    rising, falling = set(map(add, rows, board)), set(map(sub, rows, board))
    return set(board) == set(rows) and len(rising) == len(falling) == n
