"""Completes a large board by random repair.

Backtracking is hopeless when thousands of rows are empty, because it can take
exponential time to undo one early mistake. But such a board usually has very many
solutions, and random moves soon find one.

A row or a column is "free" if it has no queen. Each step picks a free row and a free
column, and puts a queen where they cross if that square is safe. If it is not, the step
tries to move some other queen into one of those two lines, which frees a different line
for later steps. This takes a few steps for each row, but can never prove that a board
has no solution.
"""

from collections.abc import Sequence

from nqueens._base.squares import Square


class Repair:
    """A board whose queens never attack each other, and which gains more as it goes.

    The given `queens` are fixed, and never move. `nqueens._interface.Repairing`
    documents the public methods and attributes.
    """

    def __init__(
        self, n: int, queens: Sequence[Square], blocked: Sequence[Square], seed: int
    ) -> None:
        self._n, self._state, self._blocked = n, seed, set(blocked)
        self._columns = [0] * n  # the column of each row's queen, if it has one
        # Whether a queen is on each diagonal, by row + column and by n + row - column.
        self._rising, self._falling = bytearray(2 * n), bytearray(2 * n)
        self.impossible = False
        row_taken, column_taken = bytearray(n), bytearray(n)
        for row, column in queens:
            if row_taken[row] or column_taken[column] or not self.is_open(row, column):
                self.impossible = True
            else:
                row_taken[row] = column_taken[column] = True
                self._mark(row, column, True)
        # `_rows` lists the rows with no fixed queen, and `_spare` starts as the columns
        # with none. The first `self.free` items of each are the lines that are free.
        self._rows = [row for row in range(n) if not row_taken[row]]
        self._spare = [column for column in range(n) if not column_taken[column]]
        self.free = len(self._rows)

    def free_lines(self) -> tuple[list[int], list[int]]:
        return self._rows[: self.free], self._spare[: self.free]

    def is_open(self, row: int, column: int) -> bool:
        attacked = self._rising[row + column] or self._falling[self._n + row - column]
        return not attacked and (row, column) not in self._blocked

    def open_along(self, row: int) -> int:
        columns = enumerate(self._spare[: self.free])
        return sum(1 << j for j, column in columns if self.is_open(row, column))

    def board(self) -> list[int]:
        return self._columns.copy()

    def advance(self, steps: int) -> None:
        rows, spare = self._rows, self._spare
        for _ in range(steps):
            if not self.free:
                return
            i, j = self._random_below(self.free), self._random_below(self.free)
            if self.is_open(rows[i], spare[j]):
                self._mark(rows[i], spare[j], True)
                self.free -= 1
                rows[i], rows[self.free] = rows[self.free], rows[i]
                spare[j] = spare[self.free]
            elif self.free < len(rows):
                lifted = self.free + self._random_below(len(rows) - self.free)
                self._move(lifted, i, j)

    def _move(self, lifted: int, i: int, j: int) -> None:
        """Move the queen in row `_rows[lifted]`, if she has somewhere safe to go.

        First try to move her along her column, to the free row `_rows[i]`. Then try to
        move her along her row, to the free column `_spare[j]`. Otherwise put her back.
        """
        rows, spare = self._rows, self._spare
        column = self._columns[rows[lifted]]
        self._mark(rows[lifted], column, False)
        if self.is_open(rows[i], column):
            rows[i], rows[lifted] = rows[lifted], rows[i]
        elif self.is_open(rows[lifted], spare[j]):
            column, spare[j] = spare[j], column
        self._mark(rows[lifted], column, True)

    def _mark(self, row: int, column: int, taken: bool) -> None:
        """Put a queen on a square if `taken` is true, and otherwise lift her off it."""
        self._rising[row + column] = self._falling[self._n + row - column] = taken
        self._columns[row] = column

    def _random_below(self, limit: int) -> int:
        """Return a random number from 0 to limit - 1.

        This is Knuth's 64-bit linear congruential generator. The compiled core has the
        same one, so that a seed gives the same board on both backends.
        """
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return ((self._state >> 32) * limit) >> 32
