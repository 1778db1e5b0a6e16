"""Rung 12: the package on all the CPUs.

The terms of the colour split are independent. So they are shared out among threads,
which release Python's global interpreter lock while they count. A count that takes only
a few milliseconds starts no threads, so try this rung from N = 16.
"""

from tools import main

import nqueens


def count(n: int) -> int:
    return nqueens.count(n, method="split")


if __name__ == "__main__":
    main(count)
