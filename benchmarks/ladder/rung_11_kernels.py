"""Rung 11: the package. It is rung 10 in Cython, with vectors in place of big integers.

It also skips crowded strata, shares groups by shape, joins only one of two partners,
and chooses a join for each box. Each kernel is the same code on wider vectors.
"""

from tools import main

import nqueens


def count(n: int, kernel: str | None = None) -> int:
    return nqueens.count(n, method="split", backend=kernel, threads=1)


if __name__ == "__main__":
    main(count)
