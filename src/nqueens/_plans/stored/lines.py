"""Two facts about sets of lines, which both stored plans rest on. FROZEN."""

from collections.abc import Iterator
from itertools import pairwise


def is_crowded(n: int, k: int) -> bool:
    """Say whether k queens on the (even, even) quarter overfill either colour.

    q queens of one colour need q rising and q falling diagonals, two apart. That
    takes a scatter of q**2 * (q**2 - 1) / 3 from their rows and columns together,
    and the most that q lines have is at the two edges of the board.
    """
    black = 2 * k - n % 2
    queens = max(black, n - black)
    edges = [*range(queens // 2), *range(n - (queens + 1) // 2, n)]
    scatter = queens * sum(line * line for line in edges) - sum(edges) ** 2
    return 6 * scatter < queens**2 * (queens**2 - 1)


def blocks(count: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut range(count) evenly into the fewest blocks of at most `most`."""
    needed = -(-count // most)
    return pairwise(count * block // needed for block in range(needed + 1))
