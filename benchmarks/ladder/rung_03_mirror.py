"""Rung 3: mirror symmetry, which halves the work.

The mirror image of a solution is a solution. So as many solutions have their first
queen in one half of the first row as in the other. Count those of one half, and double
the result. On a board of odd size, add those whose first queen is in the middle column.
"""

from rung_02_bitmasks import extend
from tools import main


def count(n: int) -> int:
    if n < 2:
        return 1
    every = (1 << n) - 1
    first_half, middle = (1 << (n // 2)) - 1, 1 << (n // 2)
    total = 2 * extend(every, first_half, 0, 0, 0)
    if n % 2:
        total += extend(every, middle, 0, 0, 0)
    return total


if __name__ == "__main__":
    main(count)
