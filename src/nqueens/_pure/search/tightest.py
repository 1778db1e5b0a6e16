"""The search for puzzles, which always fills the "tightest" line next.

That is the row or the column with the fewest open squares. A row-by-row search may fill
most of a puzzle's board before it finds that some line has no square left. This one
keeps every empty line's open squares up to date, so it sees such a dead end at once.
"""

from collections.abc import Callable, Iterator, Sequence

from nqueens._base.masks import transpose
from nqueens._pure.support import Walk, members, next_random_state, scale_random

# The rows, or else the columns, that have no queen. It maps each one's number to a mask
# of its open squares.
Lines = dict[int, int]

# The queens that a count places between two checks of the stop flag.
SEARCH_SLICE_STEPS = 500


class LineSearch(Walk):
    """Finds the solutions on some open squares, a batch at a time.

    The seed decides where along each line the search starts, and so the order in which
    the solutions are found. Both backends find them in the same order.
    """

    def __init__(self, kernel: str, open_squares: Sequence[int], seed: int) -> None:
        n = len(open_squares)
        self._board = bytearray(n)
        self._offsets = []  # for each depth, the first square to try
        for _ in range(n):
            seed = next_random_state(seed)
            # The XOR mixes lower bits into the top ones, which decide the offset.
            self._offsets.append(scale_random((seed ^ (seed << 13)) % 2**32, n))
        super().__init__(self._search(*lines_of(open_squares)))

    def _search(self, rows: Lines, columns: Lines) -> Iterator[bytes]:
        """Fill these lines. After each queen, yield the solution or else no bytes."""
        offset = self._offsets[-len(rows)]  # The depth is n - len(rows).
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
    """Return the rows, and the columns, of a board that has no queens yet."""
    return dict(enumerate(open_squares)), dict(enumerate(transpose(open_squares)))


def tightest_line(
    rows: Lines, columns: Lines, n: int, offset: int
) -> list[tuple[int, int]]:
    """List, as (row, column), the open squares of the line that has the fewest.

    Ties go to the most central line, whose queen attacks the most squares. The list
    starts `offset` squares along the line, and wraps round to its beginning.
    """
    # The tuples sort by the number of open squares, and then by distance from the
    # centre. The rest of each tuple says which line it is.
    *_, line, by_column, along = min(
        (squares.bit_count(), abs(2 * line + 1 - n), line, lines is columns, squares)
        for lines in (rows, columns)
        for line, squares in lines.items()
    )
    ordered = sorted(members(along), key=lambda square: square < offset)
    return [(square, line) if by_column else (line, square) for square in ordered]


def narrow(lines: Lines, line: int, square: int) -> Lines:
    """Put a queen on `line`, `square` squares along it, and return the other lines.

    They lose the squares that she attacks. If that leaves any of them with no open
    square, return an empty dict.
    """
    queen = 1 << square
    after = {}
    for other, squares in lines.items():
        if distance := abs(other - line):
            attacked = queen | (queen << distance) | (queen >> distance)
            after[other] = squares & ~attacked
            if not after[other]:
                return {}
    return after


def count_by_search(open_squares: Sequence[int], check: Callable[[], None]) -> int:
    """Count the solutions on the open squares. `check` can stop it by raising."""
    search = LineSearch("python", open_squares, seed=0)
    total = 0
    while not search.finished:
        check()
        total += len(search.advance(SEARCH_SLICE_STEPS)) // len(open_squares)
    return total
