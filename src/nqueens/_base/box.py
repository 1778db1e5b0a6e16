"""The terms of the colour split that a backend counts in one call.

What a box stands for is what a checkpoint's subtotal means, so that must not change.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    """The solutions whose black queens use one listed set of each kind of line.

    A set is a bitmask over the even or the odd lines: bit i is line 2i or 2i + 1.
    White's queens take the other lines.

    `weights` has an entry (for_rows, for_even_cols, for_odd_cols) for each even
    row set. With the sets at positions a, b, c and d of the four lists, entry a
    makes a solution count

        for_rows[b] * min(for_even_cols[c], for_odd_cols[d])

    times. That is all a backend knows about symmetry.
    """

    open_squares: Sequence[int]  # a mask for each row of the board
    even_rows: Sequence[int]
    odd_rows: Sequence[int]
    even_cols: Sequence[int]
    odd_cols: Sequence[int]
    weights: Sequence[tuple[bytes, bytes, bytes]]

    def terms(self) -> int:
        """Return the number of ways to choose the four sets."""
        rows = len(self.even_rows) * len(self.odd_rows)
        return rows * len(self.even_cols) * len(self.odd_cols)

    def sliced(self, odd_rows: slice, even_cols: slice, odd_cols: slice) -> "Box":
        """Return the box that has only these slices of three of the lists."""
        return Box(
            self.open_squares,
            self.even_rows,
            self.odd_rows[odd_rows],
            self.even_cols[even_cols],
            self.odd_cols[odd_cols],
            [(b[odd_rows], c[even_cols], d[odd_cols]) for b, c, d in self.weights],
        )
