"""The result of reading one board or puzzle."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import repeat
from typing import NamedTuple

from nqueens._base.squares import Square
from nqueens._notation.reader.hints import Hints
from nqueens._notation.text import fault

NO_QUEEN = -1  # In `Reading.columns`, this marks a row that has no queen.


class Reading(NamedTuple):
    """A board's queens and blocked squares, counted from 0. It may be no solution."""

    line: int  # The line on which the board starts.
    columns: "array[int]"  # The column of each row's first queen, or NO_QUEEN.
    other_queens: Sequence[Square] = ()  # Queens that are not first in their rows.
    blocked: Sequence[Square] = ()
    base: int | None = None  # The number of the first row, if the text has a choice.
    # If the text has no board here, this is why it does not fit the user's size. Or it
    # is NO_SOLUTION, if the text says so.
    flaw: str = ""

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
    def drawn(cls, line: int, rows: list[str], marks: str, hints: Hints) -> "Reading":
        """Read rows of symbols. `marks` has the queen's, and then the blocked ones."""
        queen, blocked = marks[0], marks[1:]
        # For a row with no queen, `find` gives -1, which is NO_QUEEN.
        firsts = list(map(str.find, rows, repeat(queen)))
        has_others = "".join(rows).count(queen) > len(rows) - firsts.count(NO_QUEEN)
        if not (has_others or hints.puzzle):
            return cls(line, array("i", firsts))
        others = (s for s in _squares_with(queen, rows) if s[1] != firsts[s[0]])
        if not hints.puzzle:  # One more queen is enough to make a board invalid.
            return cls(line, array("i", firsts), [next(others)])
        return cls(line, array("i", firsts), [*others], [*_squares_with(blocked, rows)])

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


Found = tuple[str, Reading]  # The name of a board's form, and the board.


def misfit(line: int, cause: str, advice: str, hints: Hints) -> Reading:
    """Return a board that is invalid, if the user gave the size. Or else refuse it."""
    if hints.grades:
        return Reading(line, array("i"), flaw=cause)
    raise fault(line, f"{cause}; {advice}")


def _squares_with(symbols: str, rows: list[str]) -> Iterator[Square]:
    """Yield every square that holds one of the symbols, row by row."""
    for index, row in enumerate(rows):
        if any(symbol in row for symbol in symbols):
            yield from ((index, at) for at, cell in enumerate(row) if cell in symbols)
