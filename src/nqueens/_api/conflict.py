"""`conflict` and `conflicts`: why a board is not a solution."""

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from nqueens._base.arguments import as_board, as_partial_board
from nqueens._base.squares import Square, first_attack, queens_of


def conflict(board: Iterable[SupportsIndex]) -> tuple[Square, Square] | None:
    """Return the squares of two queens that attack each other, or None if none do.

    `board` gives the column of each row's queen. The result is two (row, column) pairs,
    with the lower row number first. Rows and columns count from 0.

    Raises:
        ValueError: A column is off the board.
        TypeError: `board` is not a sequence of integers.
    """
    columns = as_board(board)
    return first_attack(len(columns), lambda: enumerate(columns))


def conflicts(board: Iterable[SupportsIndex | None]) -> Iterator[tuple[Square, Square]]:
    """Return a lazy iterator over every pair of queens that attack each other.

    Two queens on one column or diagonal are a pair even if a third stands between them.
    The first pair is the one that `conflict` returns, and the errors are the same. But
    here the board may be partial, with None for each row that has no queen.
    """
    return _pairs(as_partial_board(board))


def _pairs(columns: Sequence[int | None]) -> Iterator[tuple[Square, Square]]:
    if not first_attack(len(columns), lambda: queens_of(columns)):
        return  # For a huge solution, this avoids building the lists below.
    # The queens seen so far on each column (slope 0) and each diagonal.
    queens_on: dict[tuple[int, int], list[Square]] = {}
    for row, column in queens_of(columns):
        lines = [
            queens_on.setdefault((slope, column + slope * row), [])
            for slope in (-1, 0, 1)
        ]
        for earlier in sorted(other for line in lines for other in line):
            yield earlier, (row, column)
        for line in lines:
            line.append((row, column))
