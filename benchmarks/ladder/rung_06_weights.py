"""Rung 6: weights.

Turning or reflecting the board changes a term into another with the same value. So keep
only the terms in which the set `a` comes last in order, and weight each to stand for
those that were dropped. docs/algorithm.md derives the weights.
"""

from functools import partial
from itertools import product

from rung_05_formula import group, strata, term
from tools import main


def count(n: int) -> int:
    group.cache_clear()
    return sum(
        weight(b, c, d) * term(n, a, b, c, d)
        for a, bs, cs, ds, weight in boxes(n)
        for b, c, d in product(bs, cs, ds)
    )


def boxes(n):
    """Yield each `a`, with the sets b, c and d that go with it, and their weights."""
    for evens, odds in strata(n):
        mirror = {s: tuple(n - 1 - line for line in s[::-1]) for s in evens + odds}
        if n % 2:
            leaders = [s for s in evens if s <= mirror[s]]
            for a in leaders:
                cs = [c for c in leaders if c <= a]
                yield a, odds, cs, odds, partial(odd_weight, mirror, a)
        elif 4 * len(evens[0]) >= n:  # a mirror exchanges the colours
            for a in evens:
                cs, bs = (
                    [c for c in evens if c <= a],
                    [b for b in odds if mirror[b] <= a],
                )
                yield a, bs, cs, bs, partial(even_weight, n, mirror, a)


def odd_weight(mirror, a, b, c, d):
    """A factor each for flipping the rows, flipping the columns, and swapping them."""
    return factor(a, mirror[a]) * factor(c, mirror[c]) * factor(c, a)


def even_weight(n, mirror, a, b, c, d):
    """A factor each for exchanging the colours, a half turn, and swapping."""
    return factor(n, 4 * len(a)) * factor(mirror[b], a) * factor(max(c, mirror[d]), a)


def factor(lesser, greater):
    """A term stands for its image too, unless that ties with it and so is also kept."""
    return 1 if lesser == greater else 2


if __name__ == "__main__":
    main(count)
