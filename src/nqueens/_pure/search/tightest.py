"""The search for puzzles: branch on the row or column with the fewest open squares."""

from collections.abc import Callable, Iterator, Sequence

from nqueens._base.masks import transpose
from nqueens._pure.support import Walk, members

Lines = dict[int, int]  # the open squares along each row, or column, with no queen


class LineSearch(Walk):
    """The solutions on some open squares, a batch at a time.

    The seed decides where along each line the search starts, and so the order.
    """

    def __init__(self, kernel: str, open_squares: Sequence[int], seed: int) -> None:
        n = len(open_squares)
        self._board = bytearray(n)
        self._offsets = []
        for _ in range(n):  # the same generator as the compiled core's
            seed = (seed * 1664525 + 1013904223) % 2**32
            self._offsets.append((seed ^ seed << 13) % 2**32 * n >> 32)
        super().__init__(self._search(*lines_of(open_squares)))

    def _search(self, rows: Lines, columns: Lines) -> Iterator[bytes]:
        offset = self._offsets[-len(rows)]
        for row, column in tightest_line(rows, columns, len(self._board), offset):
            self._board[row] = column
            if len(rows) == 1:
                yield bytes(self._board)
                continue
            yield b""
            if (rows_left := narrow(rows, row, column)) and (
                columns_left := narrow(columns, column, row)
            ):
                yield from self._search(rows_left, columns_left)


def lines_of(open_squares: Sequence[int]) -> tuple[Lines, Lines]:
    """Return the rows, and the columns."""
    return dict(enumerate(open_squares)), dict(enumerate(transpose(open_squares)))


def tightest_line(
    rows: Lines, columns: Lines, n: int, offset: int
) -> list[tuple[int, int]]:
    """List the open squares of the line that has fewest, starting from `offset`.

    Ties go to the most central line, whose queen attacks the most.
    """
    *_, line, by_column, along = min(
        (squares.bit_count(), abs(2 * line + 1 - n), line, lines is columns, squares)
        for lines in (rows, columns)
        for line, squares in lines.items()
    )
    ordered = sorted(members(along), key=lambda square: square < offset)
    return [(square, line) if by_column else (line, square) for square in ordered]


def narrow(lines: Lines, line: int, square: int) -> Lines:
    """Return the other lines after a queen is placed, or none if one is left shut."""
    queen = 1 << square
    after = {}
    for other, squares in lines.items():
        if distance := abs(other - line):
            after[other] = squares & ~(queen | queen << distance | queen >> distance)
            if not after[other]:
                return {}
    return after


def count_by_search(open_squares: Sequence[int], check: Callable[[], None]) -> int:
    """Count the solutions on the open squares."""
    search = LineSearch("python", open_squares, 0)
    total = 0
    while not search.finished:
        check()
        total += len(search.advance(500)) // len(open_squares)
    return total
