"""Checking many boards at once."""

from operator import add, sub
from typing import Any


def check_boards(boards: memoryview) -> bytes:
    """Return a byte for one board, or for each of an array's: 1 if it is valid."""
    listed: list[Any] = boards.tolist()
    return bytes(map(_is_valid, listed if boards.ndim == 2 else [listed]))


def _is_valid(board: list[int]) -> bool:
    rows = range(len(board))
    rising, falling = set(map(add, rows, board)), set(map(sub, rows, board))
    return set(board) == set(rows) and len(rising) == len(falling) == len(board)
