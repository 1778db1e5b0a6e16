"""Rung 1: the textbook backtracker.

Put a queen in each row in turn, on any square whose column and diagonals are free.
A rising diagonal is known by row + column, which is the same for all its squares, and a
falling diagonal by row - column.
"""

from tools import main


def count(n: int) -> int:
    columns, rising, falling = set(), set(), set()

    def place(row: int) -> int:
        if row == n:
            return 1
        total = 0
        for column in range(n):
            if column in columns or row + column in rising or row - column in falling:
                continue
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            total += place(row + 1)
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)
        return total

    return place(0)


if __name__ == "__main__":
    main(count)
