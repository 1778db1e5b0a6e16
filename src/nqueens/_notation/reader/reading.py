"""A board as it was read."""

from collections.abc import Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from nqueens._base.squares import Square, first_attack

NO_QUEEN = -1


class Reading(NamedTuple):
    """Queens and blocked squares, counting from 0, with no promise of a solution."""

    line: int  # where it starts
    columns: Sequence[int]  # of each row's first queen, or NO_QUEEN
    other_queens: Sequence[Square] = ()  # in order
    blocked: Sequence[Square] = ()

    @property
    def n(self) -> int:
        """The board's size."""
        return len(self.columns)

    def queens(self) -> Iterator[Square]:
        """Return the queens' squares, in order."""
        firsts: Iterator[Square] = enumerate(self.columns)
        if NO_QUEEN in self.columns:
            firsts = (square for square in firsts if square[1] != NO_QUEEN)
        return merge(firsts, self.other_queens) if self.other_queens else firsts

    def fault(self, base: int) -> str | None:
        """Say why it is not a solution, if it is not, counting from `base`."""

        def show(square: Square) -> str:
            return f"({square[0] + base}, {square[1] + base})"

        if pair := first_attack(self.n, self.queens):
            return (
                f"the queens at {show(pair[0])} and {show(pair[1])} attack each other"
            )
        for row, column in self.blocked:
            if self.columns[row] == column:
                return f"the queen at {show((row, column))} is on a blocked square"
        if NO_QUEEN in self.columns:
            return f"row {self.columns.index(NO_QUEEN) + base} has no queen"
        return None
