"""The two steps in making a `Puzzle`: sorting its squares, and making its bitmasks."""

from collections.abc import Collection
from typing import Any

from nqueens._base.masks import open_squares_of
from nqueens._base.squares import Square

__all__ = ["open_squares_of", "sort_squares"]


def sort_squares(squares: Collection[Any], n: int) -> tuple[Square, ...] | None:
    """Return the squares in order and without repeats.

    This is a shortcut for the usual input. Return None unless every square is a tuple
    or a list of two plain ints that are on the board. The caller then checks each one.
    """
    if not all(
        type(square) in (tuple, list) and len(square) == 2 for square in squares
    ):
        return None
    if not all(type(i) is int and 0 <= i < n for square in squares for i in square):
        return None
    return tuple(sorted(set(map(tuple, squares))))
