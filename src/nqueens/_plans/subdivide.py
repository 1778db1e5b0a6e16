"""Shares a puzzle's solutions among several puzzles, by fixing queens."""

from collections import deque
from collections.abc import Sequence

from nqueens._base.masks import place_queen, transpose


def subdivide(
    open_squares: Sequence[int], wanted: int, tightest: bool = False
) -> list[Sequence[int]]:
    """Return about so many, fixing the first row with a choice or the tightest line."""
    n, puzzles = len(open_squares), deque([open_squares])
    for _ in range(2 * wanted):  # a tight puzzle could go on for ever and never fan out
        if not 0 < len(puzzles) < wanted:
            break
        rows = puzzles.popleft()
        lines = [*rows, *transpose(rows)] if tightest else rows
        sizes = {i: s.bit_count() for i, s in enumerate(lines) if s.bit_count() != 1}
        if not sizes:
            return [rows, *puzzles]
        line = min(sizes, key=sizes.__getitem__ if tightest else None)
        for at in (at for at in range(n) if lines[line] >> at & 1):
            square = (line, at) if line < n else (at, line - n)
            puzzles.append(place_queen(rows, *square))
    return list(puzzles)
