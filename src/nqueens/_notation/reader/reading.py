"""The result of reading one board or puzzle."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from nqueens._base.squares import Square, first_attack, on_board
from nqueens._notation.text import fault

NO_QUEEN = -1  # In `Reading.columns`, this marks a row that has no queen.
WrittenSquare = tuple[int, Sequence[int]]  # A line number, and a square on that line.


class Reading(NamedTuple):
    """A board's queens and blocked squares, counted from 0. It may be no solution."""

    line: int  # The line on which the board starts.
    columns: Sequence[int]  # The column of each row's first queen, or NO_QUEEN.
    other_queens: Sequence[Square] = ()  # Queens that are not first in their rows.
    blocked: Sequence[Square] = ()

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
    def drawn(cls, line: int, rows: list[str], puzzle: bool) -> "Reading":
        """Read rows that have Q for a queen and # for a blocked square."""
        # For a row with no queen, `find` gives -1, which is NO_QUEEN.
        columns = array("i", [row.find("Q") for row in rows])
        if puzzle:
            others = [s for s in _squares_with("Q", rows) if s[1] != columns[s[0]]]
            return cls(line, columns, others, list(_squares_with("#", rows)))
        # A row with two queens already fails a check, so any more can be left out.
        others = [
            (index, row.index("Q", columns[index] + 1))
            for index, row in enumerate(rows)
            if row.count("Q") > 1
        ]
        return cls(line, columns, others)

    @property
    def n(self) -> int:
        """The board's size."""
        return len(self.columns)

    def queens(self) -> Iterator[Square]:
        """Return the queens' squares, row by row and from left to right."""
        firsts: Iterator[Square] = enumerate(self.columns)
        if NO_QUEEN in self.columns:
            firsts = (square for square in firsts if square[1] != NO_QUEEN)
        return merge(firsts, self.other_queens) if self.other_queens else firsts

    def has_attack(self) -> bool:
        """Say whether any two queens attack each other."""
        return first_attack(self.n, self.queens) is not None


def placed(
    kind: str,
    squares: Iterable[WrittenSquare],
    n: int,
    base: int,
    advice: Callable[[Sequence[int]], str],
) -> Iterator[Square]:
    """Check that each square is on the board, and yield it counted from 0.

    An error calls the square a `kind`, such as "queen". It ends with the text that
    `advice` returns for that square.
    """
    for line, square in squares:
        try:
            yield on_board(kind, (square[0], square[1]), n, base)
        except ValueError as error:
            raise fault(line, f"{error}; {advice(square)}") from None


def _squares_with(symbol: str, rows: list[str]) -> Iterator[Square]:
    """Yield every square that holds the symbol, row by row."""
    for index, row in enumerate(rows):
        column = row.find(symbol)
        while column >= 0:
            yield index, column
            column = row.find(symbol, column + 1)
