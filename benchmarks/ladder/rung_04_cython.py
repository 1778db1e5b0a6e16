"""Rung 4: rung 3, line for line, with Cython types.

The types let Cython turn `extend` into a C function that works on machine words.
Nothing else changes, so comparing this rung with rung 3 shows what Cython alone gains.
The first run compiles this file, and so needs a C compiler.
"""

import cython
from tools import compiled, main

Mask = cython.typedef(cython.longlong)


def count(n: int) -> int:
    if n < 2:
        return 1
    every = (1 << n) - 1
    first_half, middle = (1 << (n // 2)) - 1, 1 << (n // 2)
    total = 2 * extend(every, first_half, 0, 0, 0)
    if n % 2:
        total += extend(every, middle, 0, 0, 0)
    return total


@cython.cfunc
@cython.exceptval(check=False)
def extend(every: Mask, untried: Mask, columns: Mask, left: Mask, right: Mask) -> Mask:
    """Count the ways to finish the board, with the next queen on an `untried` square.

    `every` has a bit for every column, and so does `columns` once the board is full.
    """
    if columns == every:
        return 1
    total: Mask = 0
    while untried:
        queen: Mask = untried & -untried  # This keeps only the lowest 1 bit.
        untried ^= queen
        down: Mask = columns | queen
        to_left: Mask = (left | queen) << 1
        to_right: Mask = (right | queen) >> 1
        safe: Mask = every & ~(down | to_left | to_right)
        total += extend(every, safe, down, to_left, to_right)
    return total


if __name__ == "__main__":
    main(compiled(__file__).count)
