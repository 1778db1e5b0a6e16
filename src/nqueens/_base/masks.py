"""Boards as masks of open squares, one for each row, and how to cut them up."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple


def place_queen(open_squares: Sequence[int], row: int, column: int) -> list[int]:
    """Return the squares that a queen leaves open, with her own if it was open."""
    queen = 1 << column
    after = [
        squares & ~(queen | queen << abs(other - row) | queen >> abs(other - row))
        for other, squares in enumerate(open_squares)
    ]
    after[row] = open_squares[row] & queen
    return after


def transpose(open_squares: Sequence[int]) -> list[int]:
    """Return the masks of the columns."""
    n = len(open_squares)
    digits = "".join([f"{squares:0{n}b}" for squares in reversed(open_squares)])
    return [int(digits[n - 1 - column :: n], 2) for column in range(n)]


class Position(NamedTuple):
    """Open squares, and the lines whose queens have been placed."""

    open_squares: Sequence[int]
    filled: int = 0  # the rows, and above them the columns

    def choices(self) -> list[tuple[int, int]]:
        """List the squares of the tightest unfilled line. There must be one."""
        n = len(self.open_squares)
        lines = [*self.open_squares, *transpose(self.open_squares)]
        line = min(
            (line for line in range(2 * n) if not self.filled >> line & 1),
            key=lambda line: lines[line].bit_count(),
        )
        along = [square for square in range(n) if lines[line] >> square & 1]
        return [(line, s) if line < n else (s, line - n) for s in along]

    def after(self, row: int, column: int) -> "Position":
        """Place a queen."""
        filled = self.filled | 1 << row | 1 << len(self.open_squares) + column
        return Position(place_queen(self.open_squares, row, column), filled)


def subdivide(open_squares: Sequence[int], boards: int) -> list[Sequence[int]]:
    """Share a board's solutions among about so many boards, by fixing queens."""
    lines = 2 * len(open_squares)
    positions = deque([Position(open_squares)])
    for _ in range(2 * boards):  # a tight board could branch for ever and never fan out
        if not 0 < len(positions) < boards or positions[0].filled.bit_count() == lines:
            break
        position = positions.popleft()
        positions.extend(position.after(*square) for square in position.choices())
    return [position.open_squares for position in positions]
