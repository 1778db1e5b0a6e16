"""Facts about sets of lines, which every plan for the colour split rests on.

A "line" is a row or a column. A set of the even lines, or of the odd ones, is a bitmask
in which bit i stands for the i-th of them. The "scatter" of some lines is the sum of
the squared distances between each two, so it is large if they are spread out.
"""

from collections.abc import Iterator
from itertools import pairwise


def is_crowded(n: int, k: int) -> bool:
    """Say whether a colour has too many queens to fit on its diagonals.

    k is the number of queens whose row and column are both even. If q queens are on one
    colour, they need q rising and q falling diagonals, each at least two from the next.
    The numbers of the diagonals in each direction then have a scatter of at least
    q**2 * (q**2 - 1) / 3. The rows and the columns must have that much between them,
    because (r + c)**2 + (r - c)**2 is twice r**2 + c**2.
    """
    black_queens = 2 * k - n % 2
    queens = max(black_queens, n - black_queens)
    # Lines have the greatest scatter when half of them are at each edge of the board.
    edges = [*range(queens // 2), *range(n - (queens + 1) // 2, n)]
    greatest = _scatter(queens, sum(edges), sum(line * line for line in edges))
    return 3 * (2 * greatest) < queens**2 * (queens**2 - 1)


def _scatter(lines: int, total: int, total_of_squares: int) -> int:
    return lines * total_of_squares - total**2


def count_blocks(count: int, most: int) -> int:
    """Return how many blocks of at most `most` things it takes to hold `count`."""
    return (count + most - 1) // most


def blocks(count: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut range(count) evenly into the fewest blocks, as (start, stop) pairs."""
    needed = count_blocks(count, most)
    return pairwise(count * block // needed for block in range(needed + 1))


class Subsets:
    """Every set that can be made from some number of lines.

    Attributes:
        every: The set of all the lines.
        mirror: For each set, the one that has the lines in the reverse order.
        scatter: For each set, its scatter.
        by_size: For each size, the sets that have so many lines, in rising order.
    """

    def __init__(self, lines: int) -> None:
        self.lines, self.every = lines, (1 << lines) - 1
        # Each pass doubles these lists, by adding one more line to every set so far.
        self.mirror, sums, squares = [0], [0], [0]
        for line in range(lines):
            reflected = 1 << (lines - 1 - line)
            self.mirror += [image | reflected for image in self.mirror]
            sums += [total + line for total in sums]
            squares += [total + line * line for total in squares]
        sizes = list(map(int.bit_count, range(self.every + 1)))
        self.scatter = list(map(_scatter, sizes, sums, squares))
        self.by_size: list[list[int]] = [[] for _ in range(lines + 1)]
        for members, size in enumerate(sizes):
            self.by_size[size].append(members)

    def key(self, members: int) -> int:
        """Return a number that orders sets by scatter, and then by their own value.

        Black takes the lines in the set, and white the rest. The scatter is that of the
        colour with more lines, because it decides how many placements there are.
        """
        is_the_fuller = 2 * members.bit_count() >= self.lines
        fuller = members if is_the_fuller else members ^ self.every
        return (self.scatter[fuller] << self.lines) | members
