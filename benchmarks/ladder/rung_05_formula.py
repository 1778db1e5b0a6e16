"""Rung 5: the colour split, in plain Python.

Call a square black if its row + column is even, and white otherwise. A diagonal stays
on one colour. So once we choose the rows and columns that the queens on black squares
take, the two colours are separate problems, and their counts multiply. One such choice
is a *term*, and the number of solutions is the sum of the values of all the terms.

Each colour is made of two *quarters* of the board:

                   even columns    odd columns
    even rows      A (black)       B (white)
    odd rows       C (white)       D (black)

A *placement* is some queens on one quarter that do not attack each other, and a *group*
is all the placements on given rows and columns. A colour's count is a *join* of two
groups: the number of ways to take a placement from each, with no diagonal in common.

This is slower than the backtracker, but it no longer visits solutions one at a time.
docs/algorithm.md works through it by hand.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product

from tools import main, work

Lines = tuple[int, ...]  # a set of rows or of columns, in increasing order
Placement = set[int]  # the diagonals that its queens stand on
Group = list[Placement]

EVEN, ODD = 0, 1
# A rising diagonal is numbered row + column, and a falling one FALLING + row - column.
# FALLING is large enough that the two kinds never share a number.
FALLING = 100


def count(n: int) -> int:
    group.cache_clear()  # A timed count must not profit from the one before.
    return sum(
        term(n, even_rows, odd_rows, even_columns, odd_columns)
        for _, even_sets, odd_sets in choices(n)
        for even_rows, odd_rows, even_columns, odd_columns in product(
            even_sets, odd_sets, even_sets, odd_sets
        )
    )


def choices(n: int) -> Iterator[tuple[int, list[Lines], list[Lines]]]:
    """Yield each k, with the sets of even lines and of odd lines that black can take.

    k is the number of queens on quarter A. The even rows and the even columns that they
    leave go to B and C, and the odd lines that those leave go to D. That gives D
    k queens on a board of even size, and k - 1 on a board of odd size.
    """
    evens, odds = range(EVEN, n, 2), range(ODD, n, 2)
    for k in range(n % 2, len(evens) + 1):
        yield k, list(combinations(evens, k)), list(combinations(odds, k - n % 2))


def term(
    n: int, even_rows: Lines, odd_rows: Lines, even_columns: Lines, odd_columns: Lines
) -> int:
    """Count the solutions whose queens on black squares take exactly these lines."""
    on_a = group(even_rows, even_columns)
    on_d = group(odd_rows, odd_columns)
    on_b = group(left_over(n, EVEN, even_rows), left_over(n, ODD, odd_columns))
    on_c = group(left_over(n, ODD, odd_rows), left_over(n, EVEN, even_columns))
    work["products"] += 1
    return join(on_a, on_d) * join(on_b, on_c)


def join(first: Group, second: Group) -> int:
    """Count the pairs of placements, one from each group, that share no diagonal."""
    work["pairs tested"] += len(first) * len(second)
    return sum(one.isdisjoint(other) for one, other in product(first, second))


@cache
def group(rows: Lines, columns: Lines) -> Group:
    """List the placements that have one queen on each of these rows and columns."""
    placements = []
    for order in permutations(columns):
        queens = list(zip(rows, order, strict=True))
        rising = {row + column for row, column in queens}
        falling = {FALLING + row - column for row, column in queens}
        if len(rising) == len(falling) == len(queens):  # No two share a diagonal.
            placements.append(rising | falling)
    return placements


@cache
def left_over(n: int, parity: int, taken: Lines) -> Lines:
    """Return the EVEN or the ODD lines that black has not taken, and so white must."""
    return tuple(line for line in range(parity, n, 2) if line not in taken)


if __name__ == "__main__":
    main(count)
