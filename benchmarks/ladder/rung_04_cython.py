"""Rung 4: rung 3, line for line, with Cython types.

The types let Cython turn `extend` into a C function on machine words. Nothing else
changes, so this against rung 3 is what Cython alone is worth. The first run builds it.
"""

import cython
from tools import compiled, main

Mask = cython.typedef(cython.longlong)


def count(n: int) -> int:
    if n < 2:
        return 1
    every, half = (1 << n) - 1, n // 2
    middle = extend(every, 1 << half, 0, 0, 0) if n % 2 else 0
    return 2 * extend(every, (1 << half) - 1, 0, 0, 0) + middle


@cython.cfunc
@cython.exceptval(check=False)
def extend(every: Mask, untried: Mask, columns: Mask, left: Mask, right: Mask) -> Mask:
    """Count the ways to go on, with the next queen on one of the `untried` squares."""
    if columns == every:
        return 1
    total: Mask = 0
    while untried:
        queen: Mask = untried & -untried  # the lowest bit
        untried ^= queen
        down: Mask = columns | queen
        to_left: Mask = (left | queen) << 1
        to_right: Mask = (right | queen) >> 1
        safe: Mask = every & ~(down | to_left | to_right)
        total += extend(every, safe, down, to_left, to_right)
    return total


if __name__ == "__main__":
    main(compiled(__file__).count)
