"""Rung 3: mirror symmetry.

As many solutions start in the right half of the first row as in the left. So count the
left half twice, and an odd board's middle column once.
"""

from rung_02_bitmasks import extend
from tools import main


def count(n: int) -> int:
    if n < 2:
        return 1
    every, half = (1 << n) - 1, n // 2
    middle = extend(every, 1 << half, 0, 0, 0) if n % 2 else 0
    return 2 * extend(every, (1 << half) - 1, 0, 0, 0) + middle


if __name__ == "__main__":
    main(count)
