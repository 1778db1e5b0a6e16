"""Turns a board's numbers, which may count from 0 or from 1, into a `Reading`."""

from array import array
from collections.abc import Sequence

from nqueens._base.squares import is_a_solution
from nqueens._notation.reader.cells import TOO_LARGE
from nqueens._notation.reader.data import FOR_NO_QUEEN
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import SMALLEST_BOARD
from nqueens._notation.reader.reading import Reading, misfit
from nqueens._notation.text import check_size, excerpt, fault, unreadable

_LONG_BOARD = 100_000  # From this size on, a second pass or a list costs too much.


class Numbering:
    """The base of a whole input, which is the number of its first row and column.

    Unless the user gave it, it comes from the puzzle's numbers, or else from the first
    board that has a 0 or an n, but not both.
    """

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._base = hints.puzzle_base if hints.base is None else hints.base
        self._shown_on: int | None = None  # The line of the board that showed the base.

    def sized(self, line: int, numbers: Sequence[int]) -> Reading:
        """Read the columns after a size, where 0 is no queen if they count from 1."""
        n, hints = len(numbers), self._hints
        if hints.puzzle or hints.base == 1:
            counts_from_1 = True
        elif n in numbers:  # Even under --base 0, such a board counts from 1.
            counts_from_1 = 0 in numbers or hints.base == 0
        else:
            counts_from_1 = self._base == 1 and not is_a_solution(numbers)
        if not counts_from_1:
            return self.read(line, "columns", numbers, n)
        check_size(n, line, hints.largest_size)
        if strays := [number for number in numbers if not 0 <= number <= n]:
            return self._off_the_board(line, "sized", strays, n, 1)
        return Reading(line, _from_0(numbers, base=1))  # A 0 becomes NO_QUEEN.

    def read(self, line: int, form: str, numbers: Sequence[int], n: int) -> Reading:
        """Read columns or squares in the input's base, or learn it from them."""
        hints, base = self._hints, self._base
        if n > _LONG_BOARD:
            check_size(n, line, hints.largest_size)
        if form == "columns" and hints.size is not None and hints.size != n:
            cause = f"the row's length is {n}, not {hints.size}"
            return misfit(line, cause, "correct the row, or the size", hints)
        if not numbers:
            return Reading.of(line, n, ())
        low, high = min(numbers), max(numbers)
        if base is not None and low >= base and high < n + base:
            return _board(line, form, numbers, n, base)
        fitting = [first for first in (1, 0) if low >= first and high < n + first]
        if not fitting or hints.base is not None:
            return self._off_the_board(line, form, numbers, n, 0 if base == 0 else 1)
        board = _board(line, form, numbers, n, fitting[0])
        # A wrong board is invalid in either base, so it must not decide between them.
        if hints.grades and n < _LONG_BOARD and not is_a_solution(board.columns):
            return board
        if base is not None:
            other = f"line {self._shown_on} starts at {base}; renumber, or say --base"
            if not self._shown_on:
                other = f"the puzzle's at {base}; number both alike, and say --base"
            raise fault(line, f"this board's numbers start at {1 - base}, but {other}")
        if len(fitting) == 1:
            self._base, self._shown_on = fitting[0], line
        return board

    def _off_the_board(
        self, line: int, form: str, numbers: Sequence[int], n: int, base: int
    ) -> Reading:
        low, high, other_base = min(numbers), max(numbers), 1 - base
        stray = high if high >= n + base else low
        name = "a number that is too large" if abs(stray) == TOO_LARGE else stray
        cause = f"{name} is off the board, which runs from {base} to {n - 1 + base}"
        if form != "sized" and low >= other_base and high < n + other_base:
            advice = f"if the numbers start at {other_base}, say --base {other_base}"
        elif form == "squares":
            advice = "correct it, or put the board's size on a line above the squares"
        elif form == "columns" and n < SMALLEST_BOARD and self._hints.size is None:
            raise unreadable(line, excerpt(" ".join(map(str, numbers))))
        else:
            advice = FOR_NO_QUEEN if stray <= 0 else "correct it, or add missing rows"
        return misfit(line, cause, advice, self._hints)


def _board(line: int, form: str, numbers: Sequence[int], n: int, base: int) -> Reading:
    from_0 = _from_0(numbers, base)
    if form == "columns":
        return Reading(line, from_0, (), (), base)
    queens = zip(from_0[::2], from_0[1::2], strict=True)
    return Reading.of(line, n, queens)._replace(base=base)


def _from_0(numbers: Sequence[int], base: int) -> "array[int]":
    # An array is made sooner from a list, but a long list would take much more memory.
    if len(numbers) < _LONG_BOARD:
        return array("i", [number - base for number in numbers])
    return array("i", (number - base for number in numbers) if base else numbers)
