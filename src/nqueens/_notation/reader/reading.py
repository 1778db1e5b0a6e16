"""The result of reading one board or puzzle."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from nqueens._base.squares import Square

NO_QUEEN = -1  # In `Reading.columns`, this marks a row that has no queen.


class Reading(NamedTuple):
    """A board's queens and blocked squares, counted from 0. It may be no solution."""

    line: int  # The line on which the board starts.
    columns: "array[int]"  # The column of each row's first queen, or NO_QUEEN.
    other_queens: Sequence[Square] = ()  # Queens that are not first in their rows.
    blocked: Sequence[Square] = ()
    # What the text calls its first row and column, or None if it has not shown that.
    base: int | None = None

    @classmethod
    def of(cls, line: int, n: int, queens: Iterable[Square]) -> "Reading":
        """Put queens on a board in any order. A square given twice holds one queen."""
        columns, others = array("i", [NO_QUEEN]) * n, set()
        for row, column in queens:
            if columns[row] not in (NO_QUEEN, column):
                others.add((row, max(column, columns[row])))
                column = min(column, columns[row])
            columns[row] = column
        return cls(line, columns, sorted(others))

    @classmethod
    def drawn(cls, line: int, rows: list[str], queen: str, blocked: str) -> "Reading":
        """Read rows of symbols, given the queen's and those of the blocked squares."""
        # For a row with no queen, `find` gives -1, which is NO_QUEEN.
        firsts = list(map(str.find, rows, repeat(queen)))
        squares = "".join(rows)
        others: Sequence[Square] = ()
        if squares.count(queen) > len(rows) - firsts.count(NO_QUEEN):
            others = [s for s in _squares_with(queen, rows) if s[1] != firsts[s[0]]]
        closed: Sequence[Square] = ()
        if any(map(squares.__contains__, blocked)):
            closed = list(_squares_with(blocked, rows))
        return cls(line, array("i", firsts), others, closed)

    @property
    def n(self) -> int:
        """The board's size."""
        return len(self.columns)

    def queens(self) -> Iterator[Square]:
        """Return the queens' squares, row by row and from left to right."""
        firsts: Iterator[Square] = enumerate(self.columns)
        if NO_QUEEN in self.columns:
            firsts = (square for square in firsts if square[1] != NO_QUEEN)
        if not self.other_queens:
            return firsts
        from heapq import merge

        return merge(firsts, self.other_queens)


Found = tuple[str, Reading]  # The name of a board's form, and the board.


def _squares_with(symbols: str, rows: list[str]) -> Iterator[Square]:
    """Yield every square that holds one of the symbols, row by row."""
    for index, row in enumerate(rows):
        if any(symbol in row for symbol in symbols):
            yield from (
                (index, at) for at, symbol in enumerate(row) if symbol in symbols
            )
