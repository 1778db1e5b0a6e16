"""Divides a puzzle into smaller puzzles, so that threads can share its count."""

from collections import deque
from collections.abc import Sequence

from nqueens._base.masks import place_queen, transpose


def subdivide(
    open_squares: Sequence[int], wanted: int, tightest: bool = False
) -> list[Sequence[int]]:
    """Return about `wanted` puzzles, such that each solution belongs to exactly one.

    A puzzle is a bitmask of the open squares of each row. It is divided by choosing a
    line (a row or a column), and making a new puzzle for each square where that line's
    queen can stand. Lines with just one open square are passed over. The line chosen is
    the first other row or, with `tightest`, the row or column with the fewest open
    squares.
    """
    n, puzzles = len(open_squares), deque([open_squares])
    # The steps are limited, because dead ends may keep the list from ever growing.
    for _ in range(2 * wanted):
        if not 0 < len(puzzles) < wanted:
            break
        rows = puzzles.popleft()
        # Lines 0 to n - 1 are the rows, and any after those are the columns.
        lines = [*rows, *transpose(rows)] if tightest else rows
        sizes = {i: s.bit_count() for i, s in enumerate(lines) if s.bit_count() != 1}
        if not sizes:
            return [rows, *puzzles]
        line = min(sizes, key=sizes.__getitem__ if tightest else None)
        for at in (at for at in range(n) if lines[line] >> at & 1):
            square = (line, at) if line < n else (at, line - n)
            puzzles.append(place_queen(rows, *square))
    return list(puzzles)
