"""Rung 12: threads. Each takes the next box, with the GIL released.

A count of a few milliseconds starts none, so try it from N = 16.
"""

from tools import main

import nqueens


def count(n: int) -> int:
    return nqueens.count(n, method="split")


if __name__ == "__main__":
    main(count)
