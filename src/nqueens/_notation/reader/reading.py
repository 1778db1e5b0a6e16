"""A board as it was read."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice
from typing import NamedTuple

from nqueens._base.squares import Square, first_attack, on_board
from nqueens._notation.text import fault

NO_QUEEN = -1
Written = tuple[int, Sequence[int]]  # a line, and a square on it


class Reading(NamedTuple):
    """Queens and blocked squares, counting from 0, with no promise of a solution."""

    line: int  # where it starts
    columns: Sequence[int]  # of each row's first queen, or NO_QUEEN
    other_queens: Sequence[Square] = ()  # in order
    blocked: Sequence[Square] = ()

    @classmethod
    def of(cls, line: int, n: int, queens: Iterable[Square]) -> "Reading":
        """Put queens on the board, in any order. A square given twice holds one."""
        columns, others = array("i", [NO_QUEEN]) * n, set()
        for row, column in queens:
            if columns[row] not in (NO_QUEEN, column):
                others.add((row, max(column, columns[row])))
                column = min(column, columns[row])
            columns[row] = column
        return cls(line, columns, sorted(others))

    @classmethod
    def drawn(cls, line: int, rows: list[str], puzzle: bool) -> "Reading":
        """Read rows of Q for a queen and # for a blocked square."""
        columns = array("i", [row.find("Q") for row in rows])  # NO_QUEEN for none
        # Only a puzzle needs every square. Two queens in a row fail a check.
        others = _find(rows, "Q", 1, None if puzzle else 2)
        return cls(line, columns, others, _find(rows, "#", 0, None) if puzzle else ())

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

    def has_attack(self) -> bool:
        """Say whether any two queens attack each other."""
        return first_attack(self.n, self.queens) is not None


def placed(
    kind: str, squares: Iterable[Written], n: int, base: int, advice: str = ""
) -> Iterator[Square]:
    """Check each square, and make it count from 0."""
    for line, (row, column) in squares:
        try:
            yield on_board(kind, (row, column), n, base)
        except ValueError as error:
            raise fault(line, f"{error}{advice * (min(row, column) >= base)}") from None


def _find(rows: list[str], symbol: str, skip: int, most: int | None) -> list[Square]:
    return [
        (index, match.start())
        for index, row in enumerate(rows)
        if row.count(symbol) > skip
        for match in islice(re.finditer(symbol, row), skip, most)
    ]
