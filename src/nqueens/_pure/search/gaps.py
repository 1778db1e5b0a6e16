"""The tightest-line search, for the last few lines of a large board.

Those lines are not next to each other, so it is told which squares share a diagonal.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nqueens._pure.search.tightest import Lines, lines_of
from nqueens._pure.support import members


class GapSearch:
    """The ways to fill some free lines, one at a call. Lines are numbered from 0."""

    def __init__(
        self,
        open_squares: Sequence[int],
        diagonals: Sequence[Sequence[Sequence[int]]],
        seed: int,
    ) -> None:
        self._state, self._board = seed, bytearray(len(open_squares))
        self._rings: dict[int, list[Sequence[int]]] = defaultdict(list)
        for ring in (*diagonals[0], *diagonals[1]):
            for square in ring:
                self._rings[square].append(ring)
        self._steps = self._search(*lines_of(open_squares))
        self.finished = False

    def advance(self, steps: int) -> bytes:
        for _ in range(steps):
            board = next(self._steps, None)
            self.finished = board is None
            if board != b"":
                return board or b""
        return b""

    def _search(self, rows: Lines, columns: Lines) -> Iterator[bytes]:
        _, by_column, line, untried = min(
            (squares.bit_count(), lines is columns, line, squares)
            for lines in (rows, columns)
            for line, squares in lines.items()
        )
        while untried:
            self._state = (self._state * 1664525 + 1013904223) % 2**32
            start = self._state * len(self._board) >> 32
            square = next(members(untried >> start << start or untried))
            untried ^= 1 << square
            row, column = (square, line) if by_column else (line, square)
            self._board[row] = column
            yield bytes(self._board) if len(rows) == 1 else b""
            if len(rows) > 1:
                yield from self._search(*self._place(rows, columns, row, column))

    def _place(self, rows: Lines, columns: Lines, row: int, column: int) -> list[Lines]:
        rows = {i: squares & ~(1 << column) for i, squares in rows.items() if i != row}
        columns = {
            j: squares & ~(1 << row) for j, squares in columns.items() if j != column
        }
        for ring in self._rings[64 * row + column]:
            for i, j in (divmod(square, 64) for square in ring):
                if i in rows and j in columns:
                    rows[i] &= ~(1 << j)
                    columns[j] &= ~(1 << i)
        return [rows, columns]
