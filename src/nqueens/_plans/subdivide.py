"""Shares a puzzle's solutions among several puzzles, by fixing queens."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from nqueens._base.masks import place_queen, transpose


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


def subdivide(open_squares: Sequence[int], wanted: int) -> list[Sequence[int]]:
    """Return the open squares of about so many puzzles."""
    lines = 2 * len(open_squares)
    positions = deque([Position(open_squares)])
    for _ in range(2 * wanted):  # a tight board could branch for ever and never fan out
        if not 0 < len(positions) < wanted or positions[0].filled.bit_count() == lines:
            break
        position = positions.popleft()
        positions.extend(position.after(*square) for square in position.choices())
    return [position.open_squares for position in positions]
