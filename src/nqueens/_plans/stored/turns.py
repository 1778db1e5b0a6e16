"""Plan 1's extra units, for a count up to rotation and reflection.

Their parts fix two queens, which the bulk count of `../turns.py` cannot do. So they use
the plain search, whose time is tiny beside that of the other units.
"""

from typing import TYPE_CHECKING

from nqueens._plans.job import Unit
from nqueens._plans.turns import HALF_TURN, QUARTER_TURN

if TYPE_CHECKING:
    from nqueens._interface import Counter

_LARGEST_UNCUT_BOARD = 22


class StoredTurnUnit(Unit):
    """The symmetrical solutions whose first queen is in one column, or in its mirror.

    Each is counted once for each turn that keeps it. On a large board, the unit has a
    part for each column of the second queen.
    """

    def __init__(self, n: int, column: int) -> None:
        self.n, self.column, self.effort = n, column, 3**n // 500 + 1
        self.parts = n if n > _LARGEST_UNCUT_BOARD else 1

    def run(self, counter: "Counter", part: int | None = None) -> int:
        squares = [1 << self.column] + [(1 << self.n) - 1] * (self.n - 1)
        if part is not None and self.parts > 1:
            squares[1] = 1 << part
        half = counter.count_symmetric(squares, HALF_TURN)
        quarter = counter.count_symmetric(squares, QUARTER_TURN)
        return 2 * (half + 2 * quarter)
