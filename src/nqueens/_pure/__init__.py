"""The pure-Python backend: the twin of `nqueens._core`, written to be read.

Glossary
--------
line          a row or a column
set           some lines, as a bitmask
open squares  a mask for each row, of the columns where a queen may stand
colour        the black squares (row + column even), or the white ones
quarter       the squares whose row and column have given parities: half a colour
placement     queens on one quarter that do not attack each other
group         all the placements that use exactly one row set and one column set
join          for two groups of one colour, the pairs that share no diagonal
box           lists of sets whose joins are multiplied and added up

Read `backtrack`, then `split`, then `search`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nqueens._pure import backtrack, search, split
from nqueens._pure.backtrack import RowWalk
from nqueens._pure.search import LineSearch

if TYPE_CHECKING:
    from nqueens._box import Box

__all__ = ["Counter", "LineSearch", "RowWalk", "format_boards"]


class Counter:
    """One thread's counting machinery. It keeps its lists between calls."""

    def __init__(self, kernel: str) -> None:
        self._stopped = False
        self._lister = split.Lister(self._check)

    def _check(self) -> None:
        if self._stopped:
            raise InterruptedError("the count was stopped")

    def stop(self) -> None:
        """Make the call in progress, and all later ones, raise InterruptedError."""
        self._stopped = True

    def memory_bytes(self) -> int:
        """Return roughly the most memory that this counter's lists have held."""
        return self._lister.memory_bytes()

    def setup_seconds(self) -> float:
        """Return the time so far that more odd row sets would not have added to.

        On a large board this twin lists everything again for each, so there is none.
        """
        return 0.0

    def count_box(self, box: "Box") -> int:
        """Return the weighted count of the solutions in a box, by the colour split."""
        return split.count_box(box, self._lister)

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, row by row."""
        return backtrack.count_by_rows(open_squares, self._check)

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, tightest line first."""
        return search.count_by_search(open_squares, self._check)

    def count_symmetric(self, n: int, order: int, first_column: int) -> int:
        """Count the solutions that 1/order of a turn fixes, given the first queen."""
        return backtrack.count_symmetric(n, order, first_column, self._check)


def format_boards(
    boards: bytes,
    cells: Sequence[bytes],
    opening: bytes,
    separator: bytes,
    closing: bytes,
) -> bytes:
    """Return opening + separator.join(cells[c] for c in board) + closing, for each."""
    n = len(cells)
    return b"".join(
        opening
        + separator.join([cells[c] for c in boards[start : start + n]])
        + closing
        for start in range(0, len(boards), n)
    )
