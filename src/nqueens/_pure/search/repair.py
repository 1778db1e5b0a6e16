"""Completing a large board by random repair.

Pick a row and a column that have no queen, and put one there if it is safe. If not,
move some other queen to one of the two, which gives the next try new lines to work
with. It takes a few steps a row, but can never prove that a board is impossible.
"""

from collections.abc import Sequence

from nqueens._base.squares import Square


class Repair:
    """A board whose queens never attack each other, and slowly become n."""

    def __init__(
        self, n: int, queens: Sequence[Square], blocked: Sequence[Square], seed: int
    ) -> None:
        self._n, self._state, self._blocked = n, seed, set(blocked)
        self._columns = [0] * n
        self._rising, self._falling = bytearray(2 * n), bytearray(2 * n)
        self.impossible = False
        row_taken, column_taken = bytearray(n), bytearray(n)
        for row, column in queens:
            if row_taken[row] or column_taken[column] or not self.is_open(row, column):
                self.impossible = True
            else:
                row_taken[row] = column_taken[column] = True
                self._mark(row, column, True)
        # The rows that are not fixed: first the `free` with no queen, then the rest.
        self._rows = [row for row in range(n) if not row_taken[row]]
        self._spare = [column for column in range(n) if not column_taken[column]]
        self.free = len(self._rows)

    def free_lines(self) -> tuple[list[int], list[int]]:
        return self._rows[: self.free], self._spare[: self.free]

    def is_open(self, row: int, column: int) -> bool:
        attacked = self._rising[row + column] or self._falling[self._n + row - column]
        return not attacked and (row, column) not in self._blocked

    def board(self) -> list[int]:
        return self._columns.copy()

    def advance(self, steps: int) -> None:
        rows, spare = self._rows, self._spare
        for _ in range(steps):
            if not self.free:
                return
            i, j = self._below(self.free), self._below(self.free)
            if self.is_open(rows[i], spare[j]):
                self._mark(rows[i], spare[j], True)
                self.free -= 1
                rows[i], rows[self.free] = rows[self.free], rows[i]
                spare[j] = spare[self.free]
            elif self.free < len(rows):
                self._move(self.free + self._below(len(rows) - self.free), i, j)

    def _move(self, lifted: int, i: int, j: int) -> None:
        """Lift a queen, and put her in free row i, or free column j, or else back."""
        rows, spare = self._rows, self._spare
        column = self._columns[rows[lifted]]
        self._mark(rows[lifted], column, False)
        if self.is_open(rows[i], column):
            rows[i], rows[lifted] = rows[lifted], rows[i]
        elif self.is_open(rows[lifted], spare[j]):
            column, spare[j] = spare[j], column
        self._mark(rows[lifted], column, True)

    def _mark(self, row: int, column: int, taken: bool) -> None:
        self._rising[row + column] = self._falling[self._n + row - column] = taken
        self._columns[row] = column

    def _below(self, limit: int) -> int:
        """Draw a number, from Knuth's generator: the twins must have the same one."""
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 32) * limit >> 32
