"""Makes the puzzles that `--against` counts, and counts them in plain Python too."""

from functools import cache
from random import Random
from typing import NamedTuple


class Shape(NamedTuple):
    """The size of a random puzzle, and how constrained it is."""

    n: int
    queens: int  # how many are fixed
    blocked: int  # the percentage of squares, apart from those of one known solution


SHAPES = list(map(Shape._make, [
    (8, 1, 0), (8, 0, 10), (10, 1, 10), (12, 1, 0), (12, 4, 0), (12, 0, 55),
    (14, 3, 0), (14, 2, 30), (14, 0, 70), (16, 2, 0), (16, 5, 10), (20, 8, 0),
    (20, 0, 75), (24, 8, 40), (28, 0, 85), (32, 18, 0), (40, 22, 30), (48, 30, 0),
    (50, 30, 25),
]))  # fmt: skip


@cache
def shape(n: int, queens: int, blocked: int, seed: int = 0) -> tuple:
    """Return the arguments for a random `Puzzle` of this shape that has a solution."""
    from nqueens import solve

    random = Random(f"{n} {queens} {blocked} {seed}")
    solution = list(enumerate(solve(n)))
    others = sorted({divmod(square, n) for square in range(n * n)} - set(solution))
    closed = random.sample(others, len(others) * blocked // 100)
    return n, random.sample(solution, queens), closed


def count_plainly(n: int, queens: list, blocked: list) -> int:
    """Count with a bitmask backtracker in plain Python."""
    rows = [(1 << n) - 1] * n  # For each row, a bit for each square that is open.
    for row, column in blocked:
        rows[row] &= ~(1 << column)
    for row, column in queens:
        for other in range(n):
            queen, distance = 1 << column, abs(other - row)
            if other == row:
                rows[other] &= queen
            else:
                rows[other] &= ~(queen | queen << distance | queen >> distance)

    def extend(row: int, columns: int, left: int, right: int) -> int:
        if row == n:
            return 1
        total, untried = 0, rows[row] & ~(columns | left | right)
        while untried:
            queen = untried & -untried  # the lowest bit
            untried ^= queen
            total += extend(
                row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1
            )
        return total

    return extend(0, 0, 0, 0)
