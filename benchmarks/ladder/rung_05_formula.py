"""The colour split as docs/algorithm.md writes it, with nothing done for speed.

Only the tests run it. `split` and the compiled core compute this same sum.
"""

from itertools import combinations, permutations, product

Lines = frozenset[int]
Diagonals = set[tuple[str, int]]


def count(n: int) -> int:
    """Sum black(R, C) * white(not R, not C), over all row sets R and column sets C."""
    every = frozenset(range(n))
    return sum(
        ways(0, rows, columns) * ways(1, every - rows, every - columns)
        for size in range(n + 1)
        for rows in map(frozenset, combinations(every, size))
        for columns in map(frozenset, combinations(every, size))
    )


def ways(colour: int, rows: Lines, columns: Lines) -> int:
    """Count the ways to fill these lines with queens on black (0) or white (1).

    This is the join: a colour's two quarters share no line, so a placement on one
    goes with any on the other that has none of its diagonals.
    """
    on_even_rows = group(with_parity(rows, 0), with_parity(columns, colour))
    on_odd_rows = group(with_parity(rows, 1), with_parity(columns, 1 - colour))
    return sum(x.isdisjoint(y) for x, y in product(on_even_rows, on_odd_rows))


def group(rows: list[int], columns: list[int]) -> list[Diagonals]:
    """List the placements on exactly these lines, each as the diagonals it takes."""
    if len(rows) != len(columns):
        return []
    placements = []
    for order in permutations(columns):
        queens = list(zip(rows, order, strict=True))
        rising = {("rising", row + column) for row, column in queens}
        falling = {("falling", row - column) for row, column in queens}
        if len(rising) == len(falling) == len(queens):  # no two queens share one
            placements.append(rising | falling)
    return placements


def with_parity(lines: Lines, parity: int) -> list[int]:
    """Pick out the even (0) or the odd (1) lines."""
    return [line for line in lines if line % 2 == parity]
