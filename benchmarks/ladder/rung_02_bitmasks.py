"""Rung 2: bitmasks in place of the sets.

Three integers have a bit for each column of the next row, which is 1 if an earlier
queen attacks that square: `columns` from straight above, and `left` and `right` along
the diagonals. Moving down a row shifts the last two by one bit, in opposite directions.
A few bit operations then find all the safe squares of a row at once.
"""

from tools import main


def count(n: int) -> int:
    every = (1 << n) - 1
    return extend(every, every, 0, 0, 0)


def extend(every, untried, columns, left, right):
    """Count the ways to finish the board, with the next queen on an `untried` square.

    `every` has a bit for every column, and so does `columns` once the board is full.
    """
    if columns == every:
        return 1
    total = 0
    while untried:
        queen = untried & -untried  # This keeps only the lowest 1 bit.
        untried ^= queen
        down = columns | queen
        to_left = (left | queen) << 1
        to_right = (right | queen) >> 1
        safe = every & ~(down | to_left | to_right)
        total += extend(every, safe, down, to_left, to_right)
    return total


if __name__ == "__main__":
    main(count)
