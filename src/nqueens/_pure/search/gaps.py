"""Fills in the empty lines of a large board, when at most 64 rows have no queen.

Like `tightest.py`, it always fills the row or column that has the fewest open squares.
It works on a small board that is made of only the empty rows and columns, renumbered
from 0. Those lines are not next to each other on the real board, so a queen's diagonals
cannot be found by shifting her bit. The caller lists the squares of each one instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nqueens._pure.search.tightest import Lines, lines_of
from nqueens._pure.support import members, next_random_state, scale_random

# In the list for a diagonal, a square is numbered ROW_STRIDE * row + column.
ROW_STRIDE = 64


class GapSearch:
    """Finds the ways to fill the empty lines of a large board, one way at each call.

    `open_squares` has a mask for each row of the small board. `diagonals` has a list of
    the rising diagonals and a list of the falling ones, and each diagonal is a list of
    its open squares. The seed decides the order in which a line's squares are tried.
    """

    def __init__(
        self,
        open_squares: Sequence[int],
        diagonals: Sequence[Sequence[Sequence[int]]],
        seed: int,
    ) -> None:
        self._state, self._board = seed, bytearray(len(open_squares))
        self._diagonals_through: dict[int, list[Sequence[int]]] = defaultdict(list)
        rising, falling = diagonals[0], diagonals[1]
        for diagonal in (*rising, *falling):
            for square in diagonal:
                self._diagonals_through[square].append(diagonal)
        self._steps = self._search(*lines_of(open_squares))
        self.finished = False

    def advance(self, steps: int) -> bytes:
        """Place up to `steps` queens. Return the next solution, or else no bytes."""
        for _ in range(steps):
            board = next(self._steps, None)
            if board is None:
                self.finished = True
                break
            if board:
                return board
        return b""

    def _search(self, rows: Lines, columns: Lines) -> Iterator[bytes]:
        """Fill these lines. After each queen, yield the solution or else no bytes."""
        # Choose the line with the fewest open squares. Rows win a tie.
        _, by_column, line, untried = min(
            (squares.bit_count(), lines is columns, line, squares)
            for lines in (rows, columns)
            for line, squares in lines.items()
        )
        while untried:
            # Take the first untried square at or after a random one, wrapping round.
            self._state = next_random_state(self._state)
            start = scale_random(self._state, len(self._board))
            ahead = (untried >> start) << start
            square = next(members(ahead or untried))
            untried ^= 1 << square
            row, column = (square, line) if by_column else (line, square)
            self._board[row] = column
            if len(rows) == 1:
                yield bytes(self._board)
            else:
                yield b""
                yield from self._search(*self._place(rows, columns, row, column))

    def _place(self, rows: Lines, columns: Lines, row: int, column: int) -> list[Lines]:
        """Return the other rows and columns, without the squares a queen attacks."""
        rows = {i: squares & ~(1 << column) for i, squares in rows.items() if i != row}
        columns = {
            j: squares & ~(1 << row) for j, squares in columns.items() if j != column
        }
        for diagonal in self._diagonals_through[ROW_STRIDE * row + column]:
            for i, j in (divmod(square, ROW_STRIDE) for square in diagonal):
                if i in rows and j in columns:
                    rows[i] &= ~(1 << j)
                    columns[j] &= ~(1 << i)
        return [rows, columns]
