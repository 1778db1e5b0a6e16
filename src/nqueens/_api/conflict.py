"""`conflict` and `conflicts`: why a board is not a solution."""

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from nqueens._base.arguments import as_board
from nqueens._base.squares import Square, first_attack


def conflict(board: Iterable[SupportsIndex]) -> tuple[Square, Square] | None:
    """Return the squares of two queens that attack each other, or None if none do.

    `board` gives each row's column. Raise ValueError if one is off the board.
    """
    columns = as_board(board)
    return first_attack(len(columns), lambda: enumerate(columns))


def conflicts(board: Iterable[SupportsIndex]) -> Iterator[tuple[Square, Square]]:
    """Return a lazy iterator over every pair of queens that share a line or a diagonal.

    The first is the one that `conflict` gives. A queen in between does not part a pair.
    """
    return _pairs(as_board(board))


def _pairs(columns: Sequence[int]) -> Iterator[tuple[Square, Square]]:
    if not first_attack(len(columns), lambda: enumerate(columns)):
        return  # which spares a huge solution the lists below
    rows_on: dict[tuple[int, int], list[int]] = {}
    for row, column in enumerate(columns):
        lines = [
            rows_on.setdefault((slope, column + slope * row), [])
            for slope in (-1, 0, 1)
        ]
        for earlier in sorted(other for line in lines for other in line):
            yield (earlier, columns[earlier]), (row, column)
        for line in lines:
            line.append(row)
