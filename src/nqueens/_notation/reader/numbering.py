"""Turns a board's numbers, which may count from 0 or from 1, into a `Reading`."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from operator import sub

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.reader.cells import TOO_LARGE
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import check_size, fault

_LONG_BOARD = 100_000
_RUN_TOGETHER = 100  # A number this many times too large may be several numbers.
_USUAL_BASE = 1  # Every solution shows its base, so only invalid boards get this one.


class Numbering:
    """The base of a whole input, which is the number of its first row and column.

    Unless the user gave it, it comes from the first board that has a 0 or an n, but not
    both.
    """

    def __init__(self, hints: Hints) -> None:
        self._base, self._hints = hints.base, hints
        self._shown_on: int | None = None  # The line of the board that showed the base.

    def columns(self, line: int, numbers: Sequence[int]) -> Reading:
        """Read the column of each row's queen."""
        columns = self._from_0(line, numbers, len(numbers), "column")
        return Reading(line, columns, (), (), self._base)

    def sized(self, line: int, numbers: Sequence[int]) -> Reading:
        """Read the columns after a size, where 0 is no queen if they count from 1."""
        n, low, high = len(numbers), min(numbers, default=1), max(numbers, default=0)
        check_size(n, line, self._hints.largest_size)
        if not self._hints.puzzle:
            self._learn(line, n, low, high)
            # Under --base 0, a sized board that has the column n still counts from 1.
            if self._base == 0 and (self._shown_on or high < n):
                return self.columns(line, numbers)
        if high > n:
            raise self._off_the_board(line, n, 1, high, _USUAL_BASE, "column")
        # Subtracting 1 turns a 0 into NO_QUEEN.
        return Reading(line, _minus_one(numbers), base=self._base)

    def squares(self, line: int, numbers: Sequence[int], n: int) -> Reading:
        """Read the row and then the column of each queen."""
        numbers = self._from_0(line, numbers, n, "row or column")
        queens = zip(numbers[::2], numbers[1::2], strict=True)
        return Reading.of(line, n, queens)._replace(base=self._base)

    def _learn(self, line: int, n: int, low: int, high: int) -> None:
        if self._base is None and (low == 0) != (high == n):
            self._base, self._shown_on = 0 if low == 0 else 1, line

    def _from_0(
        self, line: int, numbers: Sequence[int], n: int, kind: str
    ) -> "array[int]":
        """Renumber from 0, having checked that every number is on the board."""
        if n > MAX_PUZZLE:  # Below this, every size is allowed.
            check_size(n, line, self._hints.largest_size)
        if not numbers:
            return array("i")
        low, high = min(numbers), max(numbers)
        if self._base is None:
            self._learn(line, n, low, high)
        base = _USUAL_BASE if self._base is None else self._base
        if low < base or high >= n + base:
            raise self._off_the_board(line, n, low, high, base, kind)
        return _minus_one(numbers) if base else array("i", numbers)

    def _off_the_board(
        self, line: int, n: int, low: int, high: int, base: int, kind: str
    ) -> ValueError:
        if high == TOO_LARGE:
            return fault(line, "a number is too large; put spaces between the columns")
        stray = high if high >= n + base else low
        cause = f"{kind} {stray} is off the {n} x {n} board"
        other_base = 1 - base
        if low >= other_base and high < n + other_base:
            advice = f"if they start at {other_base}, say --base {other_base}"
            if self._shown_on:
                advice = (
                    f"line {self._shown_on} starts at {base}, so renumber one of them"
                )
        elif high >= _RUN_TOGETHER * n:
            advice = "put spaces between its digits if they are columns, or correct it"
        elif kind != "column":
            advice = "correct it, or put the board's size on a line above the squares"
        else:
            advice = "correct it, or add any column that is missing"
        if stray == 0 and kind == "column":
            advice += "; if 0 means no queen, put the size on a line above"
        return fault(line, f"{cause}, whose numbers start at {base}; {advice}")


def _minus_one(numbers: Sequence[int]) -> "array[int]":
    less = map(sub, numbers, repeat(1))
    # An array is made sooner from a list, but a long list would take much more memory.
    return array("i", list(less) if len(numbers) < _LONG_BOARD else less)
