"""Making a small puzzle."""

from typing import Any

from nqueens._base.masks import open_squares_of
from nqueens._base.squares import Square

__all__ = ["open_squares_of", "sort_squares"]


def sort_squares(squares: list[Any], n: int) -> tuple[Square, ...] | None:
    """Sort them and drop repeats, if each is a pair of plain ints on the board."""
    if all(
        type(square) in (tuple, list) and len(square) == 2 for square in squares
    ) and all(type(i) is int and 0 <= i < n for square in squares for i in square):
        return tuple(sorted(set(map(tuple, squares))))
    return None
