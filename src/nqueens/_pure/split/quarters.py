"""Lists the ways to place queens on one quarter of the board.

A "quarter" is the squares whose rows have one parity and whose columns have one parity.
A "placement" is some queens on a quarter that do not attack each other, and a "group"
is all the placements on exactly the same rows and columns. The colour split needs each
group many times, so the groups are cached.
"""

from collections.abc import Callable
from typing import NamedTuple

from nqueens._pure.support import members

# The cache is emptied when it holds more placements than this. That limits the memory
# that is used, however large the count is.
CACHE_PLACEMENTS = 1 << 18
# Roughly the memory that one cached placement takes.
BYTES_PER_PLACEMENT = 200

# The numbers of the diagonals that a placement's queens stand on, which are below 4n.
# A queen's rising diagonal is row + column, and her falling one is 3n - row + column.
Placement = tuple[int, ...]


class Quarter(NamedTuple):
    """The squares of a board whose rows and columns have these parities."""

    open_squares: tuple[int, ...]  # a mask for each row of the whole board
    row_parity: int  # 0 for the even rows, or 1 for the odd ones
    column_parity: int


class Lister:
    """Lists groups with a bitmask backtracker, and caches them.

    `check` is called often, and stops the work by raising an exception.
    """

    def __init__(self, check: Callable[[], None]) -> None:
        self.check = check
        self._groups: dict[tuple[Quarter, int, int], list[Placement]] = {}
        # The size of the cache now, and at its largest. Each placement counts as one,
        # and so does each group, because even an empty group takes memory.
        self._cached = self._most_cached = 0

    def memory_bytes(self) -> int:
        """Return roughly the most memory that the cache has taken."""
        return BYTES_PER_PLACEMENT * self._most_cached

    def group(self, quarter: Quarter, rows: int, columns: int) -> list[Placement]:
        """Return every placement on exactly these rows and columns of a quarter.

        Bit i of `rows` or `columns` is the quarter's line i, which is line
        2i + parity of the board.
        """
        key = quarter, rows, columns
        if key not in self._groups:
            if self._cached > CACHE_PLACEMENTS:
                self._groups, self._cached = {}, 0
            self._groups[key] = self._list(*key)
            self._cached += 1 + len(self._groups[key])
            self._most_cached = max(self._most_cached, self._cached)
        return self._groups[key]

    def _list(self, quarter: Quarter, row_set: int, column_set: int) -> list[Placement]:
        """List a group's placements, without using the cache."""
        n = len(quarter.open_squares)
        rows = [2 * i + quarter.row_parity for i in members(row_set)]
        found = []

        def extend(queen: int, free: int, taken: int, diagonals: Placement) -> None:
            """Add to `found` each way to fill rows[queen:] on the `free` columns.

            `diagonals` lists the diagonals that are in use, and `taken` is the same as
            a bitmask.
            """
            if queen == len(rows):
                found.append(diagonals)
                return
            self.check()
            row = rows[queen]
            attacked = (taken >> row) | (taken >> (3 * n - row))
            untried = free & quarter.open_squares[row] & ~attacked
            while untried:
                bit = untried & -untried
                untried ^= bit
                column = bit.bit_length() - 1
                rising, falling = row + column, 3 * n - row + column
                now_taken = taken | (1 << rising) | (1 << falling)
                extend(queen + 1, free ^ bit, now_taken, (*diagonals, rising, falling))

        columns = sum(1 << (2 * j + quarter.column_parity) for j in members(column_set))
        try:
            extend(queen=0, free=columns, taken=0, diagonals=())
        finally:
            # `extend` refers to itself. Break that reference cycle, or it would keep
            # `found` in memory until the garbage collector next ran.
            extend = None  # type: ignore[assignment]
        return found
