"""Rung 2: bitmasks in place of the sets.

Three integers hold the columns of the next row that earlier queens attack: straight
down, and along each diagonal. One AND then finds all of that row's safe squares.
"""

from tools import main


def count(n: int) -> int:
    every = (1 << n) - 1
    return extend(every, every, 0, 0, 0)


def extend(every, untried, columns, left, right):
    """Count the ways to go on, with the next queen on one of the `untried` squares."""
    if columns == every:
        return 1
    total = 0
    while untried:
        queen = untried & -untried  # the lowest bit
        untried ^= queen
        down = columns | queen
        to_left = (left | queen) << 1
        to_right = (right | queen) >> 1
        safe = every & ~(down | to_left | to_right)
        total += extend(every, safe, down, to_left, to_right)
    return total


if __name__ == "__main__":
    main(count)
