"""Rung 5: the colour split's formula, back in plain Python.

A diagonal stays on one colour. So once we choose which rows and columns the queens on
black squares take, the two colours are separate problems, and their counts multiply.
It is no faster yet, but it has stopped visiting the solutions one at a time.
"""

from functools import cache
from itertools import combinations, permutations, product

from tools import main, work


def count(n: int) -> int:
    group.cache_clear()
    return sum(
        term(n, a, b, c, d)
        for evens, odds in strata(n)
        for a, b, c, d in product(evens, odds, evens, odds)
    )


def strata(n):
    """For each k, yield the sets of even lines, and of odd, that black can take."""
    for k in range(n % 2, (n + 1) // 2 + 1):
        evens, odds = range(0, n, 2), range(1, n, 2)
        yield list(combinations(evens, k)), list(combinations(odds, k - n % 2))


def term(n, a, b, c, d):
    """Count the solutions in which black has the rows a + b and the columns c + d."""
    black = join(group(a, c), group(b, d))
    white = join(
        group(rest(n, 0, a), rest(n, 1, d)), group(rest(n, 1, b), rest(n, 0, c))
    )
    work["products"] += 1
    return black * white


def join(first, second):
    """Count the pairs of placements, one from each group, that share no diagonal."""
    work["pairs tested"] += len(first) * len(second)
    return sum(x.isdisjoint(y) for x, y in product(first, second))


@cache
def group(rows, columns):
    """List the placements on exactly these lines, each as the diagonals it takes."""
    placements = []
    for order in permutations(columns):
        queens = list(zip(rows, order, strict=True))
        # The rising diagonals are numbered from 0, and the falling ones around 100.
        taken = {r + c for r, c in queens} | {100 + r - c for r, c in queens}
        if len(taken) == 2 * len(queens):  # no two queens share one
            placements.append(taken)
    return placements


@cache
def rest(n, parity, lines):
    """Return the even (0) or the odd (1) lines that black leaves to white."""
    return tuple(line for line in range(parity, n, 2) if line not in lines)


if __name__ == "__main__":
    main(count)
