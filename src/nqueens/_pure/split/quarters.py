"""Lists of the placements on one quarter, made by the bitmask backtracker."""

from collections.abc import Callable
from typing import NamedTuple

from nqueens._pure.support import members

CACHE_PLACEMENTS = 1 << 18  # bounds the memory, whatever the size of the box

Placement = tuple[int, ...]  # the diagonals that its queens stand on


class Quarter(NamedTuple):
    """The squares of a board whose rows and columns have these parities."""

    open_squares: tuple[int, ...]
    row_parity: int
    column_parity: int


class Lister:
    """Lists groups with the bitmask backtracker, and remembers them."""

    def __init__(self, check: Callable[[], None]) -> None:
        self.check = check
        self._groups: dict[tuple[Quarter, int, int], list[Placement]] = {}
        self._cached = self._most_cached = 0

    def memory_bytes(self) -> int:
        """Return roughly the most memory that the lists have taken."""
        return 200 * self._most_cached

    def group(self, quarter: Quarter, rows: int, columns: int) -> list[Placement]:
        """Return every placement on exactly these rows and columns of a quarter."""
        key = quarter, rows, columns
        if key not in self._groups:
            if self._cached > CACHE_PLACEMENTS:
                self._groups, self._cached = {}, 0
            self._groups[key] = self._list(*key)
            self._cached += 1 + len(self._groups[key])
            self._most_cached = max(self._most_cached, self._cached)
        return self._groups[key]

    def _list(self, quarter: Quarter, row_set: int, column_set: int) -> list[Placement]:
        n = len(quarter.open_squares)
        rows = [2 * i + quarter.row_parity for i in members(row_set)]
        found = []

        def extend(queen: int, free: int, taken: int, diagonals: Placement) -> None:
            if queen == len(rows):
                found.append(diagonals)
                return
            self.check()
            row = rows[queen]
            attacked = taken >> row | taken >> 3 * n - row
            untried = free & quarter.open_squares[row] & ~attacked
            while untried:
                bit = untried & -untried
                untried ^= bit
                column = bit.bit_length() - 1
                rising, falling = row + column, 3 * n - row + column
                now_taken = taken | 1 << rising | 1 << falling
                extend(queen + 1, free ^ bit, now_taken, (*diagonals, rising, falling))

        columns = sum(1 << 2 * j + quarter.column_parity for j in members(column_set))
        try:
            extend(0, columns, 0, ())
        finally:
            # A function that calls itself is a cycle, which would keep the lists alive.
            extend = None  # type: ignore[assignment]
        return found
