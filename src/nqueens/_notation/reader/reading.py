"""A board as it was read."""

import re
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice, repeat
from operator import add, setitem, sub
from typing import NamedTuple

from nqueens._base.squares import Square, first_attack

NO_QUEEN = -1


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
        columns = [row.find("Q") for row in rows]  # which gives NO_QUEEN for none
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

    def fault(self, base: int) -> str | None:
        """Say why it is not a solution, if it is not, counting from `base`."""

        def show(square: Square) -> str:
            return f"({square[0] + base}, {square[1] + base})"

        if not (self.other_queens or self.blocked) and _is_solution(self.columns):
            return None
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


def _find(rows: list[str], symbol: str, skip: int, most: int | None) -> list[Square]:
    return [
        (index, match.start())
        for index, row in enumerate(rows)
        if row.count(symbol) > skip
        for match in islice(re.finditer(symbol, row), skip, most)
    ]


def _is_solution(columns: Sequence[int]) -> bool:
    """Pass a sound board in half the time that it takes to look for a first attack."""
    n, rows = len(columns), range(len(columns))
    if NO_QUEEN in columns:
        return False
    for lines in columns, map(add, rows, columns), map(sub, rows, columns):
        if n < 10_000:
            taken = len(set(lines))
        else:  # a set would take a gigabyte. Negative lines count from the end.
            marks = bytearray(2 * n)
            deque(map(setitem, repeat(marks), lines, repeat(1)), maxlen=0)
            taken = marks.count(1)
        if taken < n:
            return False
    return True
